#!/bin/sh
# inlay generate: outputs, batches, limits and drawing a part anew.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

png_size() {
    python3 -c 'import struct, sys; print("%dx%d" % struct.unpack(">II", sys.stdin.buffer.read(24)[16:]))' <"$1"
}

test_a_map_is_printed_when_no_file_is_named() {
    use coins.ini
    exits 0 inlay generate coins.ini
    same "$(output | tr -cd '$\n' | wc -c)" 5
    same "$(errors)" ''
}

test_each_output_is_written_quietly() {
    use coins.ini
    exits 0 inlay generate coins.ini -o m.png -o m.csv -o m.json -o m.txt -o m.tmx -o m.tmj \
        -o m.lua --index-png i.png
    is_silent
    holds coins-tiles.png coins.ini i.png m.csv m.json m.lua m.png m.tmj m.tmx m.txt
    same "$(cat m.txt)" "$(inlay generate coins.ini)"
    for ending in csv json txt tmx tmj; do exits 0 inlay check coins.ini "m.$ending"; done
}

test_options_size_the_map_and_the_picture() {
    use coins.ini
    exits 0 inlay generate coins.ini --size 5x4 --set 'count coins.is=7' --tile-size 8x4 --scale 3 \
        -o m.png -o m.txt --index-png i.png
    same "$(png_size m.png) $(png_size i.png) $(tr -cd '$' <m.txt | wc -c)" '120x48 5x4 7'
}

test_the_seed_alone_decides_the_map() {
    use field.ini
    inlay generate field.ini --seed 18446744073709551615 --threads 1 --engine links -o a.txt
    inlay generate field.ini --set map.seed=18446744073709551615 --threads 7 --engine bits -o b.txt
    inlay generate field.ini -o c.txt
    cmp a.txt b.txt
    differ a.txt c.txt
}

test_includes_are_looked_for_in_named_folders() {
    mkdir shelf
    (cd shelf && use coins.ini)
    printf '[include]\nfile = coins.ini\n' >level.ini
    refuses 'level.ini:2: error:' count level.ini
    same "$(inlay count level.ini -I shelf)" 20
}

test_an_impossible_map_gets_its_conflict() {
    use clash.ini
    exits 1 inlay generate clash.ini -o m.png --picture clash.png
    prints 'clash.ini:11: [count towers]'
    prints '[spacing apart]'
    holds clash.ini clash.png
}

test_an_undecided_run_shows_its_best_attempt() {
    use stubborn.ini
    exits 3 inlay generate stubborn.ini --no-fix --max-nodes 200000 -o m.png --picture best.png
    says 'undecided'
    holds best.png stubborn.ini
    exits 3 inlay generate stubborn.ini --timeout 0.05
    says 'time ran out'
}

test_stats_go_to_standard_error() {
    use coins.ini
    exits 0 inlay generate coins.ini --stats -o m.txt
    errors | grep -q '^engine: .*, nodes: [0-9]*, restarts: [0-9]*, .*time: [0-9.]* s$'
}

test_a_wrong_name_is_refused_before_the_search() {
    use stubborn.ini
    refuses 'm.gif' generate stubborn.ini -o m.gif
    refuses 'nowhere/m.png' generate stubborn.ini -o nowhere/m.png
    refuses '{seed}' generate stubborn.ini --seed 1..2 -o m.png
    refuses '{seed}' generate stubborn.ini --seed 1..2
}

test_the_depfile_has_each_output_and_each_input() {
    use field.ini
    printf '[include]\nfile = field.ini\n' >'my level.ini'
    inlay generate field.ini -o old.json
    exits 0 inlay generate 'my level.ini' --from old.json --redo west -o m.tmx -o 'm-{layer}.csv' \
        --depfile m.d
    rule=$(tr -d '\n' <m.d | sed 's/ \\ */ /g')
    same "${rule%%:*}" 'm.tmx m-ground.csv'
    for input in 'my\ level.ini' field.ini old.json; do grep -qF "$input" m.d; done
}

# Redoes the west of a level, and compares all cells that are further east than a piece can reach.
redo_keeps_the_east() {
    rules=$source/rules/$1.ini
    inlay generate "$rules" -o old.json
    exits 0 inlay generate "$rules" --set "region west.x=..$2" --from old.json --redo west --seed 2 \
        -o new.json
    exits 0 inlay check "$rules" new.json
    east="[[t for i, t in enumerate(l['data']) if i % it['width'] > $2 + $3] for l in it['layers']]"
    same "$(json "$east" new.json)" "$(json "$east" old.json)"
    pieces="sorted(str(p) for p in it['pieces'] if p['x'] > $2)"
    kept="all(p in $(json "$pieces" new.json) for p in $pieces)"
    same "$(json "$kept" old.json)" True
    [ "$(json "it['layers']" new.json)" != "$(json "it['layers']" old.json)" ]
}

test_redo_on_the_dungeon_keeps_the_rest() {
    redo_keeps_the_east dungeon 19 8
}

test_redo_on_the_island_keeps_the_rest() {
    redo_keeps_the_east island 39 1
}

test_redo_takes_layers_and_a_region_wins_over_one() {
    printf '[map]\nsize = 8x8\nlayers = ground things\n[tile a]\n[tile b]\n' >r.ini
    printf '[tile c]\nlayer = things\n[count]\nof = c\nis = 20\n[region top]\ny = ..3\n' >>r.ini
    inlay generate r.ini -o old.json
    # changed LIST OPTION...: which of the top and the bottom of each layer differ.
    changed() {
        inlay generate r.ini --from old.json --seed 2 -o new.json --redo "$@"
        json '*(int(a["data"][h:h + 32] != b["data"][h:h + 32]) for a, b in
            zip(it["layers"], json.load(open("old.json"))["layers"]) for h in (0, 32))' new.json
    }
    same "$(changed things)" '0 0 1 1'
    same "$(changed '!things')" '1 1 0 0'
    same "$(changed 'top !ground')" '0 0 1 0'
    same "$(changed 'Things, !top')" '0 0 0 1'
    same "$(changed 'top things')" '1 0 1 1'
    same "$(changed things --set 'region things.y=..3')" '1 0 1 0'
    refuses "did you mean 'things'?" generate r.ini --from old.json --redo thngs
}

test_draw_writes_a_stored_layout_as_generate_did() {
    hut=$source/tests/cli/data/hut.ini
    inlay generate "$hut" --seed 5 -o a.json -o a.png
    exits 0 inlay draw "$hut" a.json -o b.png -o b.tmx --depfile d
    is_silent
    cmp a.png b.png
    grep -q a.json d
    same "$(inlay draw "$hut" b.tmx)" "$(inlay generate "$hut" --seed 5)"
    exits 0 inlay draw "$hut" b.tmx --seed 9 -o '{seed}.json'
    same "$(json 'it["seed"]' 9.json)" 9
    refuses 'needs a layout' draw "$hut" -o c.png
    refuses 'reads' draw "$hut" a.json -o a.json
}

test_draw_warns_of_a_layout_that_breaks_the_rules() {
    use clash.ini
    printf '....\n.TT.\n....\n....\n' >m.txt
    exits 0 inlay draw clash.ini m.txt
    says 'warning: m.txt breaks the rules'
    same "$(output)" "$(cat m.txt)"
}

test_redo_names_an_unknown_region() {
    use field.ini
    inlay generate field.ini -o old.txt
    refuses "did you mean 'west'?" generate field.ini --from old.txt --redo wets
    refuses "did you mean 'region west'?" generate field.ini --set 'region wets.x=1'
}

test_the_locale_changes_nothing() {
    needs localedef
    use field.ini
    # Turkish has a decimal comma, and another capital for i.
    localedef -i tr_TR -f ISO-8859-9 "$PWD/tr_TR" || skip 'no locale sources'
    printf '[TILE BIRCH]\nWEIGHT = 0.25\n' >>field.ini
    inlay generate field.ini -o a.json -o a.lua
    LOCPATH=$PWD LC_ALL=tr_TR inlay generate field.ini --timeout 60.5 -o b.json -o b.lua
    cmp a.json b.json
    cmp a.lua b.lua
}

test_a_redo_that_can_change_nothing_says_so() {
    use field.ini
    inlay generate field.ini --set map.symmetry=mirror-x -o a.json
    exits 0 inlay generate field.ini --set map.symmetry=mirror-x --from a.json --redo west
    says 'the image of the regions to redo is kept'
    exits 0 inlay generate field.ini --from a.json --redo west --set 'region west.x=99'
    says 'the regions to redo have no cell'
    exits 0 inlay generate field.ini --from a.json --redo west -o b.json
    is_silent
}

test_a_picture_shows_the_winning_play_and_exports_refuse_the_quest() {
    rules=$INLAY_SOURCE/docs/rules/quest.ini
    exits 0 inlay generate "$rules" -o m.json --picture play.png
    exits 0 inlay check "$rules" m.json --picture again.png
    cmp play.png again.png
    exits 0 inlay check "$rules" m.json --picture bare.png --set 'quest treasure.enabled=no'
    differ play.png bare.png
    refuses '.cnf cannot hold [quest treasure]' compile "$rules" -o m.cnf
    refuses '.dlx cannot hold [quest treasure]' compile "$rules" -o m.dlx
}

test_taking_an_area_away_leaves_the_ground_that_a_sample_has_at_its_border() {
    printf '[map]\nsize = 100x8\n[tile sky]\nglyph = .\n[tile dirt]\nglyph = x\n' >r.ini
    printf '[tile spikes]\nglyph = ^\n[area pit]\nof = spikes\nis = 4..6\nwidth = 2..3\n' >>r.ini
    sky='|.......................|'
    printf '[sample]\nborder = south\nshape = %s %s %s\n' "$sky" "$sky" "$sky" >>r.ini
    printf '  %s\n' "$sky" '|.........xxxx..........|' '|xxxx....xxxxxx..xxxxxxx|' \
        '|xxxx^^^^xxxxxx^^xxxxxxx|' >>r.ini
    exits 0 inlay generate r.ini --seed 1..4 --max-nodes 200000 -o '{seed}.json'
}

run_tests
