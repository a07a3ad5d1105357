#!/bin/sh
# Batches of seeds and large maps, on several threads.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

test_a_batch_gives_what_its_seeds_give_alone() {
    use field.ini
    exits 0 inlay generate field.ini --seed 8..11 --threads 3 -o 'm{seed:03}.txt' --depfile m.d
    is_silent
    holds field.ini m.d m008.txt m009.txt m010.txt m011.txt
    same "$(cat m010.txt)" "$(inlay generate field.ini --seed 10)"
    same "$(grep -o 'm0...txt' m.d | xargs)" 'm008.txt m009.txt m010.txt m011.txt'
}

test_a_batch_speaks_in_the_order_of_its_seeds() {
    use coins.ini
    exits 0 inlay generate coins.ini --seed 1..40 --threads 7 --stats -o '{seed}.txt'
    same "$(errors | cut -d : -f 1)" "$(seq 40 | sed 's/^/seed /')"
}

test_a_batch_is_traced_in_the_order_of_its_seeds() {
    use coins.ini
    exits 0 inlay generate coins.ini --seed 1..40 --threads 7 --trace -o '{seed}.txt'
    same "$(errors | cut -d : -f 1 | uniq)" "$(seq 40 | sed 's/^/seed /')"
}

test_a_batch_may_end_on_the_last_seed() {
    use coins.ini
    exits 0 inlay generate coins.ini --seed 18446744073709551614..18446744073709551615 -o '{seed}.txt'
    holds 18446744073709551614.txt 18446744073709551615.txt coins.ini
}

test_a_batch_goes_on_past_a_seed_that_fails() {
    use coins.ini
    mkdir 2.txt
    refuses 2.txt generate coins.ini --seed 1..3 -o '{seed}.txt'
    holds 1.txt 3.txt coins.ini
}

test_each_undecided_seed_is_named() {
    use stubborn.ini
    exits 3 inlay generate stubborn.ini --seed 1..3 --max-nodes 100 -o '{seed}.txt'
    same "$(errors | grep -c '^seed [123]: undecided')" 3
}

test_threads_write_the_rows_of_a_large_map_in_order() {
    cat "$source/tests/data/plain/pipes.ini" >pipes.ini
    exits 0 inlay generate pipes.ini --size 900x700 --threads 1 -o one.csv -o one.json
    exits 0 inlay generate pipes.ini --size 900x700 --threads 3 -o three.csv -o three.json
    cmp one.csv three.csv
    cmp one.json three.json
    exits 0 inlay check pipes.ini three.csv --size 900x700
    same "$(json 'len(it["layers"][0]["data"])' three.json)" 630000
}

test_a_proof_ends_a_batch() {
    use clash.ini
    exits 1 inlay generate clash.ini --seed 1..1000000 --threads 3 -o '{seed}.txt'
    same "$(output | grep -c '^impossible')" 1
}

run_tests
