#!/bin/sh
# Options, help, and what is said about a wrong command line.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

commands() {
    inlay --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p'
}

test_the_version_has_the_generator_number() {
    exits 0 inlay --version
    output | grep -qx 'inlay [0-9.]* (generator 2)'
}

test_each_command_has_help_with_examples() {
    same "$(commands | xargs)" \
        'generate refute count check draw repair tileset import init compile cover studio'
    for command in $(commands); do
        exits 0 inlay "$command" --help
        prints "Usage: inlay $command"
        prints "  inlay $command"
        same "$(inlay help "$command")" "$(output)"
    done
}

test_no_command_is_bad_usage() {
    refuses 'Usage: inlay COMMAND'
}

test_the_manual_has_each_option() {
    for option in $(inlay --help | grep -o -- '--[a-z][a-z-]*' | sort -u); do
        grep -q -- "^|[^|]*${option}[ \`]" "$source/docs/command-line.md" || fail "no $option"
    done
}

test_a_slip_gets_the_nearest_word() {
    refuses "did you mean 'generate'?" genrate x.ini
    refuses "did you mean '--seed'?" generate x.ini --sede 3
    refuses "did you mean '--seed'?" generate x.ini -seed 3
    refuses "did you mean '--max-nodes'?" generate x.ini --max=3
    refuses "did you mean 'dungeon'?" init dungon
    refuses 'inlay generate x.ini' x.ini
}

test_an_option_that_does_not_apply_is_refused() {
    use coins.ini pairs.dlx
    refuses 'count does not take --seed' count coins.ini --seed 3
    refuses 'generate does not take --json' generate coins.ini --json
    refuses 'only generate takes a range' refute coins.ini --seed 1..2
    refuses '--shard needs --count' cover pairs.dlx --shard 1/2
    refuses 'go together' generate coins.ini --redo border
    refuses '--depfile needs a file' generate coins.ini --depfile d
    refuses 'name one after the rule file' check coins.ini --picture p.png
    refuses 'are for -o and --picture' generate coins.ini --seed 1..2 --sheet s.png --scale 2
    holds coins.ini pairs.dlx
}

test_a_bad_value_is_refused() {
    use coins.ini
    for seed in -1 1.5 x 2..1 1.. 18446744073709551616; do
        refuses '--seed takes' generate coins.ini --seed "$seed"
    done
    for seconds in -1 0,5 nan inf 1e3 0x10 .; do
        refuses '--timeout takes' generate coins.ini --timeout "$seconds"
    done
    for shard in 0/2 3/2 2 1/ 1/2/3; do
        refuses '--shard takes' count coins.ini --shard "$shard"
    done
    refuses '--scale takes' generate coins.ini --scale 0
    refuses '--engine takes' generate coins.ini --engine fast
    refuses '--picture takes' generate coins.ini --picture p.jpg
    refuses '--certificate takes' refute coins.ini --certificate p.pdf
    refuses '-o needs a value' generate coins.ini -o
    refuses '-o needs a value' generate coins.ini -o --quiet
    refuses '--stats takes no value' generate coins.ini --stats=yes
}

test_file_names_are_counted() {
    refuses 'needs a file to read' generate
    refuses "one name too many: 'b.png'" generate a.ini b.png
}

test_options_may_stand_anywhere() {
    use coins.ini
    cp coins.ini ./-odd.ini
    exits 0 env POSIXLY_CORRECT=1 inlay --seed=7 generate coins.ini --size 4x2
    same "$(output)" "$(inlay generate --size 4x2 --seed 7 -- -odd.ini)"
}

test_an_error_gives_file_line_text_and_hint() {
    printf '[map]\nsize = 2x2\n[tile a]\nwieght = 2\nglyf = a\n' >bad.ini
    refuses 'bad.ini:4: error:' generate bad.ini
    says '    wieght = 2'
    says "  hint: did you mean 'weight'?"
    says 'bad.ini:5: error:'
}

test_control_characters_do_not_reach_the_terminal() {
    escape=$(printf '\033')
    printf '[map]\nsize = 2x2\n[tile a]\n%s[2J = 2\n' "$escape" >bad.ini
    for arguments in 'check bad.ini' "check ${escape}.ini" "$escape" "--$escape"; do
        # shellcheck disable=SC2086 # two words
        exits 2 inlay $arguments
        same "$(errors | grep -c "$escape")" 0
    done
}

test_completion_knows_commands_options_and_templates() {
    needs bash
    cat >complete.sh <<'END'
. "$INLAY_SOURCE/src/cli/completion/inlay"
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
_inlay inlay "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
echo "${COMPREPLY[*]}"
END
    same "$(bash complete.sh inlay co)" 'count compile cover'
    same "$(bash complete.sh inlay count x.ini --s)" '--size --set --shard --stats'
    same "$(bash complete.sh inlay count --engine l)" links
    same "$(bash complete.sh inlay init dun)" dungeon
    same "$(bash complete.sh inlay generate x)" ''
}

run_tests
