#!/bin/sh
# The levels of tests/data/unseen have layouts: the one beside each shows it.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

test_each_unseen_level_accepts_its_witness() {
    for level in "$source"/tests/data/unseen/*.ini; do
        exits 0 inlay check "$level" "${level%.ini}".witness.*
    done
}

run_tests
