#!/bin/sh
# Layouts, sketches and samples as people and their programs save them.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

with_rules() {
    printf '%s\n' '[map]' 'size = 3x2' '[tile a]' 'glyph = a' '[tile b]' 'glyph = b' "$@" >r.ini
}

# save FILE TEXT: the text may have backslash escapes.
save() { printf '%b' "$2" >"$1"; }

shows() { same "$(output | xargs)" "$1"; }

test_empty_rows_and_columns_are_no_part_of_a_layout() {
    with_rules
    for table in '0,1,1\n\n1,0,0\n' '0,1,1\n  \n1,0,0' '\n0;1;1\n;;\n1;0;0\n;;\n' \
        ',,,\n,0,1,1\n,1,0,0\n' '0,1,1\r\r\n1,0,0\r\r\n'; do
        save m.csv "$table"
        exits 0 inlay draw r.ini m.csv
        shows 'abb baa'
        same "$(errors)" ''
    done
    save m.txt '\nabb\n \nbaa\n'
    exits 0 inlay draw r.ini m.txt
    shows 'abb baa'
    save m.csv '0,1,1\n\n1,0,0\n'
    exits 0 inlay repair r.ini m.csv
    shows 'abb baa'
}

test_a_mistake_below_an_empty_row_has_its_own_line() {
    with_rules
    save m.csv 'Level\n\n0,1,1\n\n1,0,7\n'
    refuses 'm.csv:5: error: no tile has the index 7, in column 3' check r.ini m.csv
    save m.txt '\nabb\n\nbax\n'
    refuses "m.txt:4: error: no tile has the glyph 'x'" check r.ini m.txt
}

test_an_empty_row_among_too_many_is_named() {
    with_rules
    save m.csv '0,1,1\n\n1,0,0\n1,1,1\n'
    refuses 'm.csv:2: error: this row is empty' check r.ini m.csv
    save m.txt 'abb\nabb\n\nbaa\n'
    refuses 'm.txt:3: error: this row is empty' check r.ini m.txt
    : >m.csv
    refuses 'this layout is empty' check r.ini m.csv
}

test_a_higher_layer_may_have_empty_cells_up_to_its_ends() {
    with_rules '[tile c]' 'glyph = c' 'layer = top'
    set -- r.ini '{layer}.csv' --set 'map.layers=ground top'
    save ground.csv '0,1,1\n1,0,0\n'
    for table in ',2,\n,,\n' '\n,2,\n,,\n' ',2,\n\n'; do
        save top.csv "$table"
        exits 0 inlay draw "$@"
        shows 'acb baa'
    done
    save top.csv '\n2,,\n'
    exits 0 inlay draw "$@"
    shows 'abb caa'
    save ground.csv '0,1,\n1,0,\n'
    refuses 'this layout is 2x2' draw "$@"
}

test_a_title_above_a_table_is_left_out() {
    with_rules '[sketch]' 'file = m.csv'
    for title in 'Level 1; draft,,\n,,\n' '# saved, 2022\n# by me\n' '\nx,y,z\n'; do
        save m.csv "${title}0,1,1\n1,0,0\n"
        exits 0 inlay draw r.ini m.csv
        shows 'abb baa'
        exits 0 inlay generate r.ini
        shows 'abb baa'
        says 'warning: this is taken for a title: the table starts on line 3'
    done
    save m.csv 'Level,1\n0,1,1\n1,0,0\n'
    refuses 'If this line is a title' generate r.ini
    save m.csv '#REF!,1,1\n1,0,0\n'
    refuses "'#REF!' in column 1 is not a tile index" generate r.ini
}

test_a_blank_line_in_a_sketch_or_sample_gets_a_warning() {
    save m.csv '\n1,1,1\n'
    for section in '[sketch]' '[sample]\nsize = 1'; do
        with_rules "$(printf '%b' "$section")" 'file = m.csv'
        exits 0 inlay generate r.ini
        same "$(output | tail -n 1)" bbb
        says 'm.csv:1: warning: this blank line is taken for a row of empty cells'
    done
}

test_a_nul_in_json_is_told_in_plain_words() {
    with_rules
    for member in '"a": "\\u0000"' '"\\u0000": 1'; do
        save m.json "{\n$member}"
        refuses 'm.json:2: error: a text here has the character \u0000' check r.ini m.json
    done
}

test_more_data_after_a_compressed_layer_is_refused() {
    use field.ini
    data=$({ head -c $((12 * 8 * 4)) /dev/zero | gzip && echo more; } | base64 | tr -d '\n')
    sed "s|\"zlib\">.*<|\"gzip\">$data<|" "$source/fuzz/seeds/field-zlib.tmx" >m.tmx
    refuses "goes on after the end of the map's 12x8 cells" check field.ini m.tmx
}

# The files under tests/data/released are never edited.
test_released_layouts_with_art_hexagons_and_storeys_open_whole() {
    folder=$source/tests/data/released/generator-2
    contents='[layer["data"] for layer in it["layers"]], it["pieces"], it.get("things")'
    for stored in "$folder"/*.json "$folder"/*.tmx "$folder"/*.tmj "$folder"/*.ldtk; do
        exits 0 inlay check "${stored%.*}.ini" "$stored"
        exits 0 inlay draw "${stored%.*}.ini" "$stored" -o again.json
        same "$(json "$contents" again.json)" "$(json "$contents" "${stored%.*}.json")"
    done
}

run_tests
