#!/bin/sh
# Layouts as LDtk projects, and back.
# shellcheck source=tests/support/shell.sh
. "${INLAY_SOURCE:?}/tests/support/shell.sh"

game=$source/tests/ldtk/game.ini

# layer NAME EXPRESSION: prints a Python expression of `l`, that layer of level.ldtk.
layer() {
    json "*[$2 for l in it['levels'][0]['layerInstances'] if l['__identifier'] == '$1']" level.ldtk
}

test_a_project_is_read_back_as_the_same_layout() {
    for seed in 1 2 3; do
        exits 0 inlay generate "$game" --seed "$seed" -o level.ldtk -o want.json
        exits 0 inlay check "$game" level.ldtk
        exits 0 inlay draw "$game" level.ldtk -o got.json
        cmp want.json got.json
    done
    holds game-ldtk.png got.json level.ldtk want.json
}

test_a_project_that_is_written_anew_warns_of_what_it_lacks() {
    use field.ini
    inlay generate field.ini -o level.ldtk -q
    exits 0 inlay draw field.ini level.ldtk -o again.ldtk
    says 'levels of your own are not kept'
}

test_a_project_outlives_a_new_tile_but_not_a_lost_one() {
    use field.ini
    exits 0 inlay generate field.ini -o level.ldtk
    printf '[tile new]\nindex = 0\n[include]\nfile = field.ini\n' >more.ini
    exits 0 inlay check more.ini level.ldtk
    sed 's/"grass"/"moss"/' level.ldtk >other.ldtk
    refuses "the rules have no tile 'moss'" check field.ini other.ldtk
}

test_an_intgrid_has_each_index_plus_one() {
    needs python3
    exits 0 inlay generate "$game" -o level.ldtk -o level.json
    same "$(layer ground "[v - 1 for v in l['intGridCsv']]")" "$(json "it['layers'][0]['data']" level.json)"
}

test_fields_are_typed_and_text_stays_text() {
    needs python3
    exits 0 inlay generate "$game" -o level.ldtk
    says "such as that of 'tree'"
    fields="'|'.join('%s %s %s' % (f['__identifier'], f['__type'], f['__value']) for f in
        next(e for e in l['entityInstances'] if e['__identifier'] != 'tree')['fieldInstances'])"
    same "$(layer _2nd_floor_things "$fields")" \
        "max-hp Int 7|speed Float 1.5|angry Bool True|says String it's \"12\" \\n <b>%s|code String 007"
    layer ground_things "$fields" | grep -q '^_turn Int [0-9]*|flip Bool False|turn String mine$'
}

test_areas_are_entities() {
    needs python3
    use field.ini
    printf '[area wood]\nof = tree\n' >>field.ini
    exits 0 inlay generate field.ini -o level.ldtk -o level.json
    exits 0 inlay check field.ini level.ldtk
    same "$(layer areas "[e['__grid'] + [f['__value'] for f in e['fieldInstances']] for e in l['entityInstances']]")" \
        "$(json "[[a['x'], a['y'], a['name'], a['cells']] for a in it['areas']] or None" level.json)"
}

test_the_tiles_of_a_project_make_our_picture() {
    /usr/bin/python3 -c 'import PIL' 2>/dev/null || skip "Pillow is not installed"
    for option in --seed=1 --seed=2 --scale=2; do
        exits 0 inlay generate "$game" "$option" -o level.ldtk -o level.png
        /usr/bin/python3 "$source/tests/ldtk/picture.py" level.ldtk level.png
    done
}

test_a_project_passes_the_schema() {
    schema=${INLAY_SHARED:-}/public/ldtk/JSON_SCHEMA.json
    [ -f "$schema" ] || skip "INLAY_SHARED has no public/ldtk"
    /usr/bin/python3 -c 'import jsonschema' 2>/dev/null || skip "jsonschema is not installed"
    exits 0 inlay generate "$game" -o level.ldtk
    exits 0 /usr/bin/python3 -m jsonschema -i level.ldtk "$schema"
}

test_what_a_project_cannot_hold_is_said() {
    use field.ini
    exits 0 inlay generate field.ini --tile-size 8x12 -o level.ldtk
    says 'stretched to 12x12'
    cat "$source/fuzz/seeds/collection.tsx" >props.tsx
    cp "$source/templates/tiles/edge16.png" art.png
    printf '[map]\nsize = 1x1\n[atlas a]\ntileset = props.tsx\n[tile t]\nsprite = a 0\n' >props.ini
    exits 0 inlay generate props.ini -o level.ldtk
    says 'of props.tsx only the art is kept'
    refuses 'takes no {layer}' generate "$game" -o '{layer}.ldtk'
}

run_tests
