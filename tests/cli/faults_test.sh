#!/bin/sh
# Whatever goes wrong, earlier outputs stay as they were and no half file is left.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

with_earlier_outputs() {
    use field.ini
    echo old | tee a.txt >b.png
}

earlier_outputs_stand() {
    same "$(cat a.txt b.png | xargs)" 'old old'
}

# Starts a run that takes long over its second output, and waits until it is writing that.
start_long_write() {
    env --default-signal=INT inlay generate field.ini --size 250x250 --scale 16 \
        -o a.txt -o b.png 2>errors.log &
    writer=$!
    while [ "$(find . -name '.inlay-*' | wc -l)" -lt 2 ]; do
        kill -0 "$writer" || fail 'the run ended too soon'
        sleep 0.01
    done
}

test_a_picture_is_never_taken_for_the_tile_set_of_a_map() {
    use field.ini
    refuses 'two outputs have this name' generate field.ini -o field-tiles.png -o m.tmx
    refuses 'two outputs have this name' generate field.ini -o m.tmx -o field-tiles.png
    holds field.ini
}

test_a_full_disk_leaves_earlier_outputs() {
    with_earlier_outputs
    (
        ulimit -f 8
        refuses 'cannot write b.png' generate field.ini --size 30x30 --scale 8 -o a.txt -o b.png
    )
    earlier_outputs_stand
    holds a.txt b.png field.ini
}

test_a_full_standard_output_is_an_error() {
    [ -c /dev/full ] || skip 'no /dev/full'
    use coins.ini
    for command in generate refute count compile; do
        exits 2 sh -c "inlay $command coins.ini >/dev/full"
        says 'cannot write standard output: No space left'
    done
}

test_a_missing_folder_leaves_earlier_outputs() {
    with_earlier_outputs
    refuses 'nowhere/c.csv' generate field.ini -o a.txt -o b.png -o nowhere/c.csv
    refuses 'nowhere/d' generate field.ini -o a.txt -o b.png --depfile nowhere/d
    earlier_outputs_stand
    holds a.txt b.png field.ini
}

test_a_closed_pipe_is_a_failed_write() {
    with_earlier_outputs
    for outputs in '' '-o a.txt -o /dev/stdout'; do
        # shellcheck disable=SC2086 # several words
        { exits 2 sh -c 'inlay generate field.ini --size 600x600 "$@" >&3' - $outputs 3>&1 &&
            echo >closed; } | true
        rm closed
        says 'cannot write'
    done
    earlier_outputs_stand
    holds a.txt b.png field.ini
}

test_a_closed_pipe_ends_an_endless_list() {
    seq 60 | xargs >wide.dlx
    seq 60 | sed p >>wide.dlx
    same "$(inlay cover wide.dlx --all 2>/dev/null | head -n 1)" 1
}

test_ctrl_c_leaves_earlier_outputs() {
    with_earlier_outputs
    start_long_write
    kill -INT "$writer"
    exits 130 wait "$writer"
    earlier_outputs_stand
    holds a.txt b.png errors.log field.ini
}

test_a_kill_leaves_earlier_outputs() {
    with_earlier_outputs
    start_long_write
    kill -KILL "$writer"
    exits 137 wait "$writer"
    earlier_outputs_stand
}

test_ctrl_c_ends_each_search_with_no_verdict() {
    use stubborn.ini field.ini
    for run in 'generate stubborn.ini' 'generate stubborn.ini --seed 1..9 -o {seed}.txt' \
        'refute stubborn.ini' 'count field.ini'; do
        # shellcheck disable=SC2086 # several words
        exits 130 timeout --preserve-status -s INT 0.3 inlay $run --timeout 0
        same "$(output | grep -c '^impossible\|^[0-9]')" 0
    done
    holds field.ini stubborn.ini
}

test_the_time_limit_covers_drawing_and_leaves_no_file() {
    printf '[map]\nsize = 64x64\n[tile a]\n[tile b]\n' >r.ini
    exits 3 inlay generate r.ini --scale 64 --timeout 0.1 -o m.txt -o m.png
    says 'the time limit'
    holds r.ini
}

test_the_time_limit_covers_reading_a_layout() {
    printf '[map]\nsize = 1100x1000\n[tile a]\n[region r]\nx = 1\n' >r.ini
    inlay generate r.ini -o m.csv
    mkfifo late.csv
    # The pipe opens once inlay reads it, and delivers after the limit.
    { sleep 1.2 && cat m.csv; } >late.csv &
    exits 3 inlay generate r.ini --from late.csv --redo r --timeout 1 -o new.csv
    says 'the time limit while reading the layout'
    holds late.csv m.csv r.ini
}

test_a_lack_of_memory_names_the_work_and_the_map() {
    if is_sanitized; then skip 'no limit on memory under a sanitizer'; fi
    printf '[map]\nsize = 8192x8192\nlayers = a b\n[tile t]\n' >r.ini
    exits 2 sh -c 'ulimit -v 300000; exec inlay generate r.ini'
    says 'out of memory while '
    says 'for a map of 8192x8192 with 2 layers'
}

test_progress_shows_on_a_terminal_only() {
    use field.ini
    python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' \
        inlay count field.ini --threads 1 --timeout 1.6 >terminal.log &
    exits 3 inlay count field.ini --threads 1 --timeout 1.2
    wait
    same "$(errors | wc -l) $(errors | tr -cd '\r')" '1 '
    tr '\r' '\n' <terminal.log | grep -q ', [0-9]* s *$'
}

test_an_output_never_replaces_an_input() {
    inlay init cave
    inlay generate cave.ini -o m.json
    ln -s tiles/cave.png link.png
    cksum cave.ini m.json tiles/* >before
    refuses 'reads' generate cave.ini -o ./tiles/cave.png
    refuses 'reads' generate cave.ini -o link.png
    refuses 'reads' generate cave.ini -o new.json --depfile cave.ini
    refuses 'reads' generate cave.ini --from m.json --redo border -o m.json
    refuses 'reads' tileset cave.ini -o tiles/cave.png
    refuses 'reads' check cave.ini m.json --picture tiles/cave.png
    same "$(cksum cave.ini m.json tiles/*)" "$(cat before)"
}

test_an_output_follows_a_link_and_keeps_the_mode() {
    with_earlier_outputs
    chmod 640 a.txt
    ln -s a.txt link.txt
    exits 0 inlay generate field.ini -o link.txt
    [ -L link.txt ]
    same "$(cat a.txt)" "$(inlay generate field.ini)"
    same "$(find a.txt -perm 640)" a.txt
}

test_parallel_runs_share_a_folder() {
    use field.ini
    for seed in 1 2 3 4 5 6; do
        inlay generate field.ini --seed $seed -o '{seed}.tmx' -o last.json 2>>errors.log &
    done
    wait
    same "$(cat errors.log)" ''
    holds 1.tmx 2.tmx 3.tmx 4.tmx 5.tmx 6.tmx errors.log field-tiles.png field.ini last.json
    exits 0 inlay check field.ini last.json
}

run_tests
