#!/bin/sh
# The built library and manuals, as a program or a reader meets them.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

library=$INLAY_BUILD/.libs/libinlay.so

declared() {
    sed -n 's/^[a-z].*[ *]\(inlay_[a-z0-9_]*\)(.*/\1/p' "$source/src/inlay.h" |
        grep -vx 'inlay_file_reader\|inlay_file_watcher\|inlay_file_writer\|inlay_progress\|inlay_solution\|inlay_trace' | sort
}

# compile COMPILER ARGUMENT...: links with the library of the build tree.
compile() {
    compiler=$1
    shift
    # shellcheck disable=SC2086 # several words
    $compiler $INLAY_CFLAGS -Wall -Wextra -Wpedantic -Werror -I"$source/src" "$@" "$library" \
        -Wl,-rpath,"$INLAY_BUILD/.libs" -o program
}

test_the_library_exports_what_the_header_declares_and_no_more() {
    same "$(nm -D --defined-only "$library" | awk '{ print $3 }' | sort)" "$(declared)"
}

test_no_released_symbol_is_gone() {
    same "$(declared | comm -13 - "$source/tests/api/symbols.txt")" ''
}

test_the_library_neither_prints_nor_exits() {
    nm -u "$INLAY_BUILD/.libs/libcore.a" | awk '{ print $2 }' >used
    grep -qx calloc used
    exits 1 grep -x 'exit\|abort\|stdout\|stderr\|printf\|puts\|setlocale\|rand' used
}

test_the_command_includes_only_the_public_header() {
    same "$(cat "$source"/src/cli/*.[ch] | grep '#include "' | grep -v '"cli/' | sort -u)" \
        '#include "inlay.h"'
    same "$(cat "$source"/src/studio/*.[ch] | grep '#include "' | grep -v '"cli/\|"studio/' | sort -u)" \
        '#include "inlay.h"'
}

test_the_c_example_draws_the_map_of_the_command() {
    use coins.ini clash.ini
    compile "$INLAY_CC" -std=c99 "$source/examples/c/level.c"
    exits 0 ./program coins.ini 7 map.png
    inlay generate coins.ini --seed 7 -o map.csv
    same "$(output)" "$(cat map.csv)"
    exits 1 ./program clash.ini 7 map.png
    says '[count towers]'
}

test_the_header_works_from_cplusplus() {
    needs c++
    printf '#include <inlay.h>\nint main() { return inlay_generator() == 0; }\n' >program.cpp
    compile c++ -std=c++11 program.cpp
    ./program
}

test_the_man_pages_have_no_markup_left_or_wrong() {
    needs groff
    for page in inlay.1 inlay-rules.5; do
        exits 0 groff -man -Kutf8 -Tutf8 -ww -P-cbou "$INLAY_BUILD/docs/$page"
        same "$(errors)" ''
        prints 'SEE ALSO'
        same "$(output | grep '`\|](.*\.\(md\|png\))')" ''
    done
}

run_tests
