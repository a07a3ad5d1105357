#!/bin/sh
# inlay repair.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

# Two rooms and a door, with one coin.
with_rooms() {
    cat >r.ini <<'END'
[map]
size = 7x3
[tile floor]
glyph = .
[tile wall]
glyph = w
[tile coin]
glyph = c
[connect]
through = floor coin
[count coins]
of = coin
is = 1
[region west]
x = ..3
END
    printf '%s\n' c..w... ....... ...w... >old.txt
}

differences() {
    cmp -l "$1" "$2" | wc -l
}

test_a_good_layout_comes_back_the_same() {
    with_rooms
    inlay generate r.ini --seed 77 -o a.json
    exits 0 inlay repair r.ini a.json --seed 3 -o b.json
    prints 'keeps the rules already: 0 cells changed'
    cmp a.json b.json
    exits 0 inlay repair r.ini old.txt
    same "$(output)" "$(cat old.txt)"
    says '0 cells changed'
}

test_a_changed_rule_changes_few_cells() {
    with_rooms
    exits 0 inlay repair r.ini old.txt --set 'count coins.is=2' -o new.txt --picture p.png \
        --depfile d
    same "$(output)" 'repaired: 1 cell changed'
    same "$(differences old.txt new.txt)" 1
    inlay draw r.ini new.txt -q -o plain.png
    differ p.png plain.png
    grep -q old.txt d
    exits 0 inlay repair r.ini old.txt --set 'count coins.is=3' --json
    same "$(json 'it["verdict"], it["changed"], it["drawn"]')" 'repaired 2 0'
}

test_a_painted_wall_stays_and_the_level_is_mended_round_it() {
    with_rooms
    printf '%s\n' c..w... ...w... ...w... >painted.txt
    for seed in 1 2 3 4; do
        exits 0 inlay repair r.ini painted.txt --was old.txt --seed $seed -o new.txt
        same "$(sed -n 2p new.txt) $(differences painted.txt new.txt)" '...w... 1'
        exits 0 inlay check r.ini new.txt
    done
}

test_a_glyph_that_stays_is_not_painted_though_it_would_turn() {
    printf '[map]\nsize = 2x1\nborder = off\n[tile lawn]\nglyph = .\nedges = off\n' >r.ini
    printf '[tile end]\nglyph = e\nedges = off on off off\nrotate = yes\n' >>r.ini
    echo ee >old.txt
    echo e. >painted.txt
    exits 0 inlay repair r.ini painted.txt --was old.txt
    same "$(output)" ..
}

test_a_tiled_map_keeps_what_inlay_does_not_know() {
    with_rooms
    inlay draw r.ini old.txt -o old.tmx
    sed 's|</map>|<objectgroup id="90" name="notes"><object id="91" name="mine"/></objectgroup>&|' \
        old.tmx >mine.tmx
    exits 0 inlay repair r.ini mine.tmx --set 'count coins.is=2' -o new.tmx
    grep -q 'name="mine"' new.tmx
    exits 0 inlay check r.ini new.tmx --set 'count coins.is=2'
    exits 0 inlay draw r.ini mine.tmx -o drawn.tmj
    grep -q '"mine"' drawn.tmj
}

test_what_is_kept_stays_or_the_conflict_says_so() {
    with_rooms
    exits 0 inlay repair r.ini old.txt --set 'count coins.is=4' --keep west -o new.txt
    same "$(cut -c -4 new.txt)" "$(cut -c -4 old.txt)"
    exits 1 inlay repair r.ini old.txt --set 'count coins.is=0' --keep west -o never.txt
    prints '[count coins]'
    prints "clash with what must not change: what is kept ('west')"
    printf '%s\n' c..w..c ......c ...w... >painted.txt
    exits 1 inlay repair r.ini painted.txt --was old.txt
    prints 'the 2 painted cells'
    refuses "did you mean 'west'?" repair r.ini old.txt --keep wets
    holds new.txt old.txt painted.txt r.ini
}

test_growing_spends_little_on_what_the_old_part_breaks() {
    set -- "$source/docs/rules/fill.ini"
    inlay generate "$@" --size 28x28x3 -o old.json
    exits 0 inlay repair "$@" old.json --size 34x34x3 --at 2,4 --max-nodes 400000
}

test_a_map_grows_round_a_layout() {
    with_rooms
    exits 0 inlay repair r.ini old.txt --size 9x4 --at 2,1 -o new.txt
    prints '0 cells changed, and 15 drawn anew'
    same "$(sed 1d new.txt | cut -c 3-)" "$(cat old.txt)"
    exits 0 inlay repair r.ini old.txt --size 5x3 --at -2,0 -o cut.txt
    says 'left out'
    for place in 1 '1,' ,1 1,2,3 1.5,2 '1, 2' 99999999999,0; do
        refuses '--at takes' repair r.ini old.txt --at "$place"
    done
}

test_no_input_is_replaced_and_other_rules_are_named() {
    with_rooms
    cp old.txt was.txt
    refuses 'reads' repair r.ini old.txt -o old.txt
    refuses 'reads' repair r.ini old.txt --was was.txt -o was.txt
    refuses 'needs a layout' repair r.ini
    echo xyz >other.txt
    refuses 'a layout of other rules' repair r.ini other.txt
}

run_tests
