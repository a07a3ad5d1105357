#!/bin/sh
# The templates and their art. INLAY_SEEDS says how many seeds each is tried with.
# shellcheck source=tests/support/shell.sh
. "${INLAY_SOURCE:?}/tests/support/shell.sh"

seeds=${INLAY_SEEDS:-4}

templates() {
    for file in "$source"/templates/*.ini; do basename "$file" .ini; done
}

# gives_maps NAME FACTOR: at that many times its width and height. `generate` verifies each map.
gives_maps() {
    size=$(awk -F '[ x]' -v by="$2" '/^size/ { print $3 * by "x" $4 * by ($5 ? "x" $5 : "") }' "$source/templates/$1.ini")
    exits 0 inlay generate "$source/templates/$1.ini" --size "$size" --seed "1..$seeds" -o "$1-{seed}.txt"
    same "$(cksum "$1"-*.txt | cut -d ' ' -f 1 | sort -u | grep -c .)" "$seeds"
}

test_each_template_gives_a_new_map_for_each_seed() {
    for name in $(templates); do gives_maps "$name" 1; done
}

test_each_template_gives_maps_at_twice_its_size() {
    for name in $(templates); do gives_maps "$name" 2; done
}

test_each_template_can_be_started_from_without_a_warning() {
    for name in $(templates); do
        exits 0 inlay init "$name"
        exits 0 inlay check "$name.ini"
        same "$(errors)" ''
    done
}

test_each_template_and_tile_set_can_be_included() {
    for name in $(templates); do
        storeys=$(sed -n 's/^size = [0-9]*x[0-9]*//p' "$source/templates/$name.ini")
        for file in "$name.ini" "tiles/$name.ini"; do
            printf '[include]\nfile = %s\n[map]\nsize = 48x32%s\n' "$file" "$storeys" >mine.ini
            exits 0 inlay check mine.ini
            same "$(errors)" ''
        done
    done
}

test_the_moves_come_along_with_the_platformer() {
    inlay init cliffs
    [ -f moves/jumping.ini ] || fail 'moves/jumping.ini is missing'
    exits 0 env INLAY_TEMPLATES=nowhere inlay check cliffs.ini
}

test_the_atlases_match_their_source() {
    exits 0 python3 -B "$source/art/compose.py" --check "$source/templates/tiles"
}

test_the_gallery_shows_each_rule_file() {
    cd "$source/rules"
    for file in *.ini puzzles/*.ini; do
        grep -qF "(images/gallery/${file%.ini}.png)" ../docs/gallery.md || fail "docs/gallery.md lacks $file"
    done
}

run_tests
