#!/bin/sh
# Changes to the rules that give a map. Each one that is offered is run.
# shellcheck source=tests/support/shell.sh
. "${INLAY_SOURCE:?}/tests/support/shell.sh"

impossible=$source/tests/data/impossible

# runs_each_fix RULES [OPTION...]: the report on standard output has fixes, and each gives a map.
runs_each_fix() {
    output | sed -n 's/^\(fix\|or\): *\(--set .*\)/\2/p' >fixes
    [ -s fixes ] || fail "$1 has no fix: $(output)"
    while read -r settings; do
        eval "exits 0 inlay generate \"\$@\" --timeout 0 --no-fix $settings"
    done <fixes
}

test_each_impossible_scenario_gets_fixes_that_work() {
    if is_sanitized; then skip 'it takes minutes with the sanitizers'; fi
    for rules in "$impossible"/*.ini "$source"/tests/data/*mistakes/*.ini; do
        # Its proof alone takes seconds.
        [ "$rules" != "$impossible/aperiodic-torus.ini" ] || continue
        inlay refute "$rules" -q --timeout 0 --max-nodes 1000000 >"$scratch/out" || true
        output | grep -q '^fix: *--set' || exits 0 inlay refute "$rules" --timeout 0
        # Its map is hard to draw even with the key, so the first round of trials finds nothing.
        [ "${rules##*/}" != a-key-too-few.ini ] || prints "fix:   --set 'count keys.is=3'"
        runs_each_fix "$rules"
    done
}

test_the_least_change_of_a_bound_follows_the_verdict() {
    use clash.ini
    exits 1 inlay generate clash.ini --max-nodes 1000000
    same "$(output | sed -n '1s/:.*//p')" impossible
    prints "fix:   --set 'count towers.is=4'"
    prints 'A map was found with is = 4 in place of 5 in [count towers]. No value between them'
    prints "--set 'map.size=5x4'"
    runs_each_fix clash.ini
}

test_json_has_the_verdict_and_the_fixes() {
    use clash.ini
    exits 0 inlay refute clash.ini --json --max-nodes 1000000
    same "$(json 'it["verdict"], it["fixes"][0]["set"], it["fixes"][0]["least"]')" \
        "impossible ['count towers.is=4'] True"
    exits 0 inlay refute clash.ini --json --no-fix
    same "$(json '"fixes" in it')" False
}

test_rules_with_no_name_are_set_by_their_number() {
    use clash.ini
    sed 's/^\[count .*/[count]/' clash.ini >plain.ini
    exits 0 inlay refute plain.ini --max-nodes 1000000
    prints "--set 'count#1.is=4'"
    runs_each_fix plain.ini
    refuses 'count#3' generate plain.ini --set 'count#3.is=4'
}

test_settings_and_a_pipe_hold_for_the_trials() {
    use clash.ini
    # shellcheck disable=SC2002 # it must be a pipe
    cat clash.ini | exits 0 inlay refute /dev/stdin --size 6x6 --set 'count towers.is=12' --max-nodes 1000000
    prints "fix:   --set 'count towers.is=9'"
}

test_two_clashes_are_fixed_together() {
    use clash.ini
    printf '[count more]\nof = tower\nis = 6..\n' >>clash.ini
    exits 0 inlay refute clash.ini --max-nodes 1000000
    runs_each_fix clash.ini
}

test_tiles_that_cannot_fill_the_map_get_the_nearest_size() {
    exits 0 inlay refute "$impossible/planks.ini" --max-nodes 1000000
    prints "fix:   --set 'map.size=32x30'"
    prints 'No nearer size has a layout.'
}

test_it_says_when_it_finds_none() {
    printf '[map]\nsize = 3x3\n[tile a]\nedges = w x y z\n' >r.ini
    exits 0 inlay refute r.ini --max-nodes 1
    prints 'fix:   none was found'
}

test_an_undecided_run_names_only_what_is_in_the_way() {
    use stubborn.ini
    printf '[tile flower]\nglyph = f\n[count flowers]\nof = flower\nis = 3\n' >>stubborn.ini
    exits 3 inlay generate stubborn.ini --max-nodes 1000000
    says '[path far] is in the way'
    says "--set 'path far.length="
    ! errors | grep -q flowers || fail "flowers are blamed: $(errors)"
    errors >fixed
    exits 0 cat fixed
    runs_each_fix stubborn.ini
}

test_a_switch_is_tried_first_even_in_a_rule_that_no_attempt_broke() {
    cat >isles.ini <<'END'
[map]
size = 16x16
grid = hex
[tile sea]
glyph = ~
[tile land]
glyph = .
[sample]
size = 2
shape = |~~~~~~~~| |~~~~~~~~| |~~....~~| |~~~~~~~~| |~~~~~~~~|
[area isle]
of = land
is = 2
height = 4..
END
    exits 3 inlay generate isles.ini --max-nodes 50000
    says "fix:   --set 'sample.rotate=yes'"
    exits 0 inlay generate isles.ini --set sample.rotate=yes
}

test_a_batch_tells_its_fixes_once() {
    use clash.ini
    exits 1 inlay generate clash.ini --seed 1..50 --threads 2 --max-nodes 1000000 -o '{seed}.txt'
    same "$(output | grep -c '^fix:')" 1
}

run_tests
