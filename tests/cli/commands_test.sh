#!/bin/sh
# The commands other than generate.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

test_count_prints_the_number() {
    use coins.ini clash.ini
    exits 0 inlay count coins.ini
    same "$(output)" 20
    exits 0 inlay count clash.ini
    same "$(output)" 0
    same "$(inlay count coins.ini --limit 7)" 7
}

test_count_needs_no_search_for_none_or_a_few() {
    same "$(inlay count "$source/tests/data/impossible/towers.ini" --max-nodes 1)" 0
    same "$(inlay count "$source/rules/dungeon.ini" --limit 2 --max-nodes 1000000)" 2
    printf '[map]\nsize = 20x20\n[tile a]\nedges = a\n[tile b]\nedges = b\n' >two.ini
    same "$(inlay count two.ini --limit 5)" 2
}

test_a_region_off_the_map_holds_nothing() {
    printf '[map]\nsize = 2x1\n[tile a]\nglyph = a\n[tile b]\n[region far]\nx = 5..9\n' >r.ini
    printf '[count]\nof = a\nin = far\nis = 1\n' >>r.ini
    exits 1 inlay generate r.ini
    prints 'in regions that have no cell of this map'
    echo aa >m.txt
    exits 1 inlay check r.ini m.txt --threads 1
    exits 0 inlay compile r.ini -o r.dlx
    same "$(inlay cover r.dlx --count)" 0
    same "$(inlay count r.ini --set count.is=..1)" 4
    same "$(inlay count r.ini --set count.per=row)" 4
}

test_a_file_of_another_kind_is_called_so() {
    use coins.ini
    inlay tileset coins.ini -o t.png
    refuses 'a PNG picture, not text' generate t.png
    refuses 'a .ini file cannot be imported' import coins.ini -o r.ini
    cp coins.ini coins.tmx
    refuses 'neither XML nor a JSON object' import coins.tmx -o r.ini
    : >m.tmx
    refuses 'this file is empty' check coins.ini m.tmx
}

test_shards_add_up() {
    use coins.ini
    total=0
    for shard in 1 2 3; do total=$((total + $(inlay count coins.ini --shard $shard/3))); done
    same "$total" 20
}

test_a_count_that_is_cut_short_prints_no_number() {
    use field.ini
    exits 3 inlay count field.ini --max-nodes 1000
    says 'undecided: stopped by the node limit'
    same "$(output)" ''
    exits 3 inlay count field.ini --timeout 0.01
    says 'the time limit'
}

test_an_export_with_more_colours_than_knuth_reads_gets_a_warning() {
    printf '[map]\nsize = 2x1\n' >r.ini
    seq 63 | sed 's/.*/[tile t&]\nedges = e&/' >>r.ini
    exits 0 inlay compile r.ini -o a.dlx
    says 'more than 62 colours'
}

test_refute_exits_with_0_on_a_proof() {
    use clash.ini
    exits 0 inlay refute clash.ini --json --picture p.png --certificate c.cnf -o m.txt --depfile d
    same "$(json "it['verdict'], it['minimal'], [rule['line'] for rule in it['conflict']]")" \
        'impossible True [11, 19]'
    holds c.cnf clash.ini d p.png
}

test_refute_writes_a_layout_where_one_exists() {
    use coins.ini
    exits 1 inlay refute coins.ini -o m.txt --certificate c.cnf --json
    same "$(json "it['verdict']")" possible
    holds coins.ini m.txt
    exits 0 inlay check coins.ini m.txt
}

test_refute_may_end_undecided() {
    use stubborn.ini
    exits 3 inlay refute stubborn.ini --timeout 0.05 --json
    same "$(json "it['verdict']")" undecided
}

test_check_lists_each_fault_with_its_cell() {
    use clash.ini
    printf '....\n.TT.\n....\n....\n' >m.txt
    exits 1 inlay check clash.ini m.txt --picture p.png
    prints 'clash.ini:11: [count towers]'
    output | grep -q '^clash.ini:19: \[spacing apart\] at [12],1: '
    holds clash.ini m.txt p.png
    exits 1 inlay check clash.ini m.txt --json
    same "$(json "it['verdict'], [it['faults'][-1][key] for key in ('section', 'line', 'y')]")" \
        "broken ['spacing apart', 19, 1]"
}

test_check_warns_unless_it_is_quiet() {
    printf '[map]\nsize = 3x3\nborder = a\n[tile a]\nedges = a\n[tile b]\nedges = a a a x/y\n' >r.ini
    exits 0 inlay check r.ini
    says 'r.ini:6: warning:'
    exits 0 inlay check r.ini --quiet
    is_silent
    exits 0 inlay check r.ini --json
    same "$(json "it['verdict'], it['warnings'][0]['line']")" 'valid 6'
}

test_tileset_draws_an_atlas() {
    use coins.ini
    refuses '-o' tileset coins.ini
    exits 0 inlay tileset coins.ini -o t.png
    is_silent
    grep -q PNG t.png
}

test_an_exported_matrix_has_the_same_count() {
    use coins.ini
    exits 0 inlay compile coins.ini -o m.dlx -o m.cnf
    prints 'rows: 12'
    same "$(inlay cover m.dlx --count)" 20
    grep -q '^p cnf' m.cnf
    refuses '.dlx or .cnf' compile coins.ini -o m.txt
}

test_cover_solves_counts_and_lists() {
    use pairs.dlx
    same "$(inlay cover - <pairs.dlx | xargs)" 'a b c d'
    same "$(inlay cover pairs.dlx --all | tr '\n' ,)" 'a b,c d,,a c,b d,,a d,b c,'
    same "$(inlay cover pairs.dlx --all --limit 2 | grep -c .)" 4
    same "$(for seed in $(seq 20); do inlay cover pairs.dlx --seed "$seed"; done | sort -u | wc -l)" 6
    exits 0 inlay cover pairs.dlx --count --stats
    same "$(output)" 3
    says 'updates: '
}

test_cover_exits_with_1_without_a_solution() {
    printf 'a b c\na b\nb c\n' >odd.dlx
    exits 1 inlay cover odd.dlx
    exits 0 inlay cover odd.dlx --count
    same "$(output)" 0
}

test_init_lists_the_templates() {
    exits 0 inlay init
    output | grep -q '^dungeon  *[A-Z]'
    same "$(output | awk 'NR <= 5 { printf "%s ", $1 }')" 'keep cliffs realm blob47 borough '
}

test_init_leaves_rules_that_stand_alone() {
    exits 0 inlay init Cave -o cave.ini
    holds cave.ini tiles/cave.ini tiles/cave.png
    exits 0 env INLAY_TEMPLATES=nowhere inlay check cave.ini
}

test_init_replaces_only_the_rule_file_and_only_by_force() {
    inlay init cave
    echo '; mine' | tee -a cave.ini >>tiles/cave.ini
    refuses '--force' init cave
    grep -q '; mine' cave.ini
    exits 0 inlay init cave --force
    cmp cave.ini "$source/templates/cave.ini"
    grep -q '; mine' tiles/cave.ini
}

test_import_replaces_a_rule_file_only_by_force() {
    use coins.ini
    inlay generate coins.ini -o sample.tmx
    refuses '--force' import sample.tmx -o coins.ini
    cmp coins.ini "$source/tests/cli/data/coins.ini"
    exits 0 inlay import sample.tmx -o coins.ini --force --depfile d
    grep -q sample.tmx d
    exits 0 inlay generate coins.ini --size 2x1
    refuses 'sample.tmx' import sample.tmx -o sample.tmx --force
}

test_a_trace_times_each_line_and_changes_no_result() {
    use coins.ini
    for command in generate refute count; do
        plain=$(inlay $command coins.ini --size 3x3 || :)
        same "$(inlay $command coins.ini --size 3x3 --trace 2>trace || :)" "$plain"
        grep -q ' s  done after [0-9]* nodes$' trace || fail "no outcome: $(cat trace)"
        same "$(grep -v '^ *[0-9]*\.[0-9]\{3\} s  ' trace)" ''
    done
}

test_a_trace_names_the_rules_and_the_moves_that_mend_them() {
    printf '[map]\nsize = 24x24\n[tile floor]\n[tile wall]\n' >cave.ini
    printf '[connect one-cave]\nthrough = floor\n' >>cave.ini
    exits 0 inlay generate cave.ini --trace
    says 'attempt 0, layer 0: filled'
    errors | grep -q 'layer 0: [1-9][0-9]* moves took the violation from [1-9][0-9]* to 0' ||
        fail "no moves: $(errors)"
    errors | grep -q 'connect one-cave: [a-z][a-z ]* helped [1-9][0-9]* times of' ||
        fail "no move for the rule: $(errors)"
}

run_tests
