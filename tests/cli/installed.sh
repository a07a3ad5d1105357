#!/bin/sh
# Tries what is installed below $INLAY_PREFIX, as a new user would. `make installcheck` runs it.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

export PKG_CONFIG_PATH="${INLAY_PREFIX:?}/lib/pkgconfig" LD_LIBRARY_PATH="$INLAY_PREFIX/lib"
unset INLAY_TEMPLATES

test_init_and_generate_work_in_an_empty_folder() {
    same "$(command -v inlay)" "$INLAY_PREFIX/bin/inlay"
    exits 0 inlay init dungeon
    exits 0 inlay generate dungeon.ini -o map.png
    [ -s map.png ]
}

test_the_c_example_builds_with_pkg_config_and_finds_the_templates() {
    # shellcheck disable=SC2046 # several words
    cc "$source/examples/c/level.c" $(pkg-config --cflags --libs inlay) -o level
    printf '[include]\nfile = cave.ini\n' >mine.ini
    exits 0 ./level mine.ini 7 map.json
    exits 0 inlay check mine.ini map.json
}

# Skips two levels, keeps the third, skips another, and loads the third again.
play() {
    printf 'nnk\nnm\nlwasd\n' >keys
    exits 0 ./game <keys
    same "$(errors)" ''
    same "$(output | sed -n 's/^level \([0-9]\), .*/\1/p' | xargs)" '1 3 4 3'
    same "$(output | grep -c @)" 4
}

test_the_game_draws_levels_with_no_file_on_disk() {
    # shellcheck disable=SC2046 # several words
    cc -std=c99 -Wall -Wextra -Werror "$source/examples/c/game.c" \
        $(pkg-config --cflags --libs inlay) -o game
    play
    holds game keys
}

test_a_build_without_solvers_has_a_static_library_with_only_public_symbols() {
    if pkg-config --static --libs inlay | grep -q 'Clp\|cadical'; then skip 'it has a solver'; fi
    nm -g --defined-only "$INLAY_PREFIX/lib/libinlay.a" | awk 'NF == 3 { print $3 }' >symbols
    grep -qx inlay_generate symbols
    exits 1 grep -v '^inlay_' symbols
    echo 'int verify, arena_new, file_read;' >mine.c
    # shellcheck disable=SC2046 # several words
    cc -static "$source/examples/c/game.c" mine.c $(pkg-config --static --cflags --libs inlay) -o game
    play
}

test_a_prefix_may_be_moved() {
    cp -R "$INLAY_PREFIX" moved
    echo '; Only here.' >moved/share/inlay/templates/extra.ini
    exits 0 moved/bin/inlay init
    prints 'Only here.'
}

test_the_manuals_and_the_completion_are_installed() {
    grep -q 'max\\-nodes' "$INLAY_PREFIX/share/man/man1/inlay.1"
    grep -q 'at\\-least' "$INLAY_PREFIX/share/man/man5/inlay-rules.5"
    [ -s "$INLAY_PREFIX/share/bash-completion/completions/inlay" ]
}

run_tests
