#!/bin/sh
# Measures, sheets, and the best map of a batch.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

with_rules() {
    cat >r.ini <<'END'
[map]
size = 5x4
[tile grass]
glyph = .
color = #00ff00
[tile rock]
glyph = o
[count rocks]
of = rock
is = 1..
[count]
of = grass
is = 1..
[area patch]
of = rock
[path never]
from = rock
to = ghost
through = grass
length = none
[tile ghost]
weight = 0
[spacing apart]
of = ghost
at-least = 2
END
}

test_the_table_and_the_json_have_the_measures_of_each_seed() {
    with_rules
    exits 0 inlay generate r.ini --seed 3..9 --measures m.csv -o '{seed}.txt' -o '{seed}.json'
    is_silent
    same "$(head -n 1 m.csv)" 'seed,count rocks,area patch,path never'
    same "$(cut -d , -f 1 m.csv | xargs)" 'seed 3 4 5 6 7 8 9'
    rocks=$(tr -cd o <5.txt | wc -c) patches=$(json 'len(it["areas"])' 5.json)
    grep -qx "5,$rocks,$patches," m.csv
    same "$(json 'it["measures"]' 5.json)" \
        "{'count rocks': $rocks, 'area patch': $patches, 'path never': None}"
}

test_only_the_first_of_the_best_maps_is_written() {
    with_rules
    inlay generate r.ini --seed 1..60 --measures m.csv
    for end in most:r least:; do
        best=$(sed 1d m.csv | sort -s -t , -k "3,3n${end#*:}" | head -n 1 | cut -d , -f 1)
        exits 0 inlay generate r.ini --seed 1..60 --threads 4 "--${end%:*}" 'area patch' \
            -o best.txt -o '{seed}.csv' --depfile d
        says "seed $best has the"
        same "$(cat best.txt)" "$(inlay generate r.ini --seed "$best")"
        same "$(inlay generate r.ini --seed 1..60 -q "--${end%:*}" '[Patch]')" "$(cat best.txt)"
        grep -q best.txt d
        rm "$best.csv"
        holds best.txt d m.csv r.ini
    done
}

test_the_sheet_has_each_map_whatever_the_threads() {
    with_rules
    exits 0 inlay generate r.ini --seed 1..7 --threads 1 --sheet a.png --depfile d
    is_silent
    grep -q '^a.png' d
    inlay generate r.ini --seed 1..7 --threads 4 --sheet b.png
    cmp a.png b.png
    inlay generate r.ini --seed 1..7 --sheet b.png --most rocks -o best.txt 2>/dev/null
    differ a.png b.png
    holds a.png b.png best.txt d r.ini
}

test_a_measure_that_cannot_be_had_is_refused_by_its_cause() {
    with_rules
    refuses "did you mean 'count rocks'?" generate r.ini --seed 1..2 --most 'count rokcs'
    refuses "these rules measure 'count rocks', 'area patch'" generate r.ini --most length
    refuses '[spacing apart] has no measure' generate r.ini --seed 1..2 --most 'spacing apart'
    refuses 'this [count] has no name' generate r.ini --seed 1..2 --least count
    refuses "'path never' has no value on any" generate r.ini --seed 1..2 --most never -o a.txt
    refuses 'give one of them' generate r.ini --most rocks --least rocks
    refuses 'folder does not exist' generate r.ini --seed 1..2 --sheet no/s.png -o '{seed}.txt'
    refuses 'limit of 1 to 10000 maps' generate r.ini --seed 0..10000 --sheet s.png
    refuses '.csv' generate r.ini --measures m.json
    printf '[area rocks]\nof = rock\n' >>r.ini
    refuses "may mean 'count rocks' or 'area rocks'" generate r.ini --most rocks
    holds r.ini
}

test_a_seed_without_a_map_has_an_empty_row_and_a_proof_leaves_no_file() {
    use stubborn.ini clash.ini
    exits 3 inlay generate stubborn.ini --seed 1..2 --max-nodes 1 --measures m.csv --sheet s.png
    same "$(sed 1d m.csv | tr -d , | xargs)" '1 2'
    exits 1 inlay generate clash.ini --seed 1..2 --measures n.csv --most towers -o a.txt
    holds clash.ini m.csv s.png stubborn.ini
}

run_tests
