#!/bin/sh
# Certificates, checked by programs that share no code with inlay.
# shellcheck source=tests/support/shell.sh
. "${INLAY_SOURCE:?}/tests/support/shell.sh"

impossible=$source/tests/data/impossible

needs_solver() {
    grep -q "define HAVE_$1 1" "${INLAY_BUILD:?}/config.h" || skip "this build has no $1"
}

check_weights() {
    python3 "$source/examples/certificate/check-weights.py" "$@"
}

test_cadical_confirms_clauses() {
    needs cadical
    for name in trees odd-torus; do
        exits 0 inlay refute --no-fix "$impossible/$name.ini" --certificate "$name.cnf"
        exits 20 cadical -q "$name.cnf"
    done
}

test_a_local_clash_in_a_large_map_has_a_small_certificate() {
    needs cadical
    exits 0 inlay refute --no-fix "$impossible/steep-coast.ini" --certificate coast.cnf
    exits 20 cadical -q coast.cnf
    [ "$(wc -l <coast.cnf)" -lt 2000 ] || fail 'the certificate speaks of the whole map'
}

test_cadical_confirms_clauses_with_cuts() {
    needs cadical
    needs_solver CADICAL
    exits 0 inlay refute --no-fix "$impossible/moat.ini" --certificate moat.cnf
    exits 20 cadical -q moat.cnf
}

test_the_script_confirms_weights() {
    needs_solver CLP
    for name in planks towers trees; do
        exits 0 inlay refute --no-fix "$impossible/$name.ini" --certificate "$name.txt"
        exits 0 check_weights "$name.txt"
        prints confirmed
    done
}

test_weights_bound_a_packing_of_diamonds() {
    needs_solver CLP
    exits 0 inlay refute --no-fix "$impossible/towers.ini" --size 20x20 --set 'count towers.is=93' \
        --set 'spacing towers-apart.at-least=3' --set 'spacing towers-apart.metric=manhattan' \
        --certificate diamonds.txt
    prints 'by weights'
    exits 0 check_weights diamonds.txt
}

test_the_script_rejects_weights_that_were_tampered_with() {
    needs_solver CLP
    exits 0 inlay refute --no-fix "$impossible/mutilated-board.ini" --size 8x8 --certificate good.txt
    exits 0 check_weights good.txt
    awk '$1 == "column" && $2 == 9 { $4 += 3 * ($4 < 0 ? -$4 : $4) } { print }' good.txt >heavier.txt
    awk '$1 == "column" { $4 = -$4 } { print }' good.txt >negated.txt
    sed '$d' good.txt >shorter.txt
    for file in heavier.txt negated.txt shorter.txt; do
        exits 1 check_weights "$file"
        says rejected
    done
}

test_a_proof_with_no_such_form_writes_no_certificate() {
    needs_solver CLP
    inlay refute --no-fix "$impossible/odd-torus.ini" --size 5x4 --certificate proof.txt >"$scratch/out" 2>"$scratch/err" || true
    prints impossible
    says 'no form as weights'
    [ ! -e proof.txt ] || fail 'a certificate was written'
}

run_tests
