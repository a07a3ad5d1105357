#!/bin/sh
# Runs that nobody watches: odd streams, signals, little memory and damaged files.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

# Starts a run that writes its outputs, and then waits for the pipe `late.csv` to be read.
start_and_stall() {
    mkfifo late.csv
    inlay generate field.ini "$@" -o late.csv 2>errors.log &
    writer=$!
    wait_for_temporary_files $(($# / 2))
}

wait_for_temporary_files() {
    while [ "$(find . -name '.inlay-*' | wc -l)" -lt "$1" ]; do
        kill -0 "$writer" || fail 'the run ended too soon'
        sleep 0.01
    done
}

# with_slow_pipe NUMBER COMMAND...: that stream of the command is a non-blocking pipe, whose other
# end is served only once the command has had to wait.
with_slow_pipe() {
    python3 -c '
import os, select, subprocess, sys, time
number = int(sys.argv[1])
ends = os.pipe()
theirs, ours = ends if number == 0 else ends[::-1]
os.set_blocking(theirs, False)
run = subprocess.Popen(sys.argv[2:], **{("stdin", "stdout", "stderr")[number]: theirs})
while number and run.poll() is None and select.select([], [theirs], [], 0)[1]:
    time.sleep(0.01)
os.close(theirs)
time.sleep(0.2)
with open(ours, "rb" if number else "wb") as pipe:
    sys.stdout.buffer.write(pipe.read()) if number else pipe.write(sys.stdin.buffer.read())
sys.exit(run.wait())' "$@"
}

# png FILE CHUNKS: a picture of two pixels, with colours 0 and 1 of a palette. CHUNKS is Python.
png() {
    python3 -c '
import struct, sys, zlib
def chunk(kind, data, slip=0):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data) ^ slip)
head = chunk(b"IHDR", struct.pack(">IIBBBBB", 2, 1, 8, 3, 0, 0, 0))
palette, pixels = chunk(b"PLTE", b"abcdef"), chunk(b"IDAT", zlib.compress(bytes([0, 0, 1])))
open(sys.argv[1], "wb").write(b"\x89PNG\r\n\x1a\n" + head + eval(sys.argv[2]) + chunk(b"IEND", b""))
' "$@"
}

test_closed_streams_put_nothing_into_files() {
    use field.ini
    inlay generate field.ini --seed 1..200 --threads 4 --stats -o '{seed}.txt' 2>&- <&-
    exits 1 grep -l engine ./*.txt
    exits 2 sh -c 'inlay generate field.ini -o a.txt -o /dev/stdout >&-'
    [ ! -e a.txt ]
}

test_a_signal_ends_a_batch_whose_workers_wait_for_pipes() {
    use field.ini
    mkfifo 1.csv 2.csv 3.csv
    inlay generate field.ini --seed 1..3 --threads 3 -o '{seed}.txt' -o '{seed}.csv' &
    writer=$!
    wait_for_temporary_files 3
    kill -TERM "$writer"
    exits 143 wait "$writer"
    holds 1.csv 2.csv 3.csv field.ini
}

test_a_signal_that_was_ignored_stays_so() {
    use field.ini
    trap '' INT TERM HUP ALRM
    start_and_stall -o a.txt
    for signal in INT TERM HUP ALRM; do kill -s $signal "$writer"; done
    timeout -s KILL 20 cat late.csv >/dev/null
    exits 0 wait "$writer"
    [ -s a.txt ]
}

test_non_blocking_pipes_are_waited_for() {
    use field.ini pairs.dlx
    exits 0 with_slow_pipe 0 inlay cover - --count <pairs.dlx
    same "$(output)" "$(inlay cover pairs.dlx --count)"
    printf '[map]\nsize = 400x400\n[tile a]\n' >r.ini
    exits 0 with_slow_pipe 1 inlay generate r.ini
    same "$(output | wc -c)" 160400
    exits 0 with_slow_pipe 2 inlay generate r.ini --size 1x1 --seed 1..1000 --stats -o '{seed}.txt'
    same "$(output | grep -c '^seed .* s$')" 1000
}

test_if_one_output_cannot_be_put_in_place_none_is() {
    use field.ini
    echo old >a.txt
    start_and_stall -o a.txt -o new.txt -o b.txt
    mkdir b.txt
    cat late.csv >/dev/null
    exits 2 wait "$writer"
    grep -q 'cannot write b.txt' errors.log
    same "$(cat a.txt)" old
    holds a.txt errors.log field.ini late.csv
}

test_a_file_that_is_replaced_keeps_its_owner() {
    use field.ini
    touch a.txt b.txt
    chown 4321:8765 a.txt b.txt 2>/dev/null || skip 'only root may give a file away'
    exits 0 inlay generate field.ini -o a.txt -o b.txt
    same "$(find . -user 4321 -group 8765 -size +0 | wc -l)" 2
    holds a.txt b.txt field.ini
}

test_a_damaged_picture_gets_a_message() {
    printf '[map]\nsize = 1x1\n[tile a]\nimage = a.png\n' >r.ini
    png a.png 'palette + chunk(b"tRNS", b"x") + pixels'
    exits 0 inlay check r.ini
    is_silent
    for chunks in 'chunk(b"tRNS", b"x", 1) + pixels' 'chunk(b"tRNS", b"xyz") + pixels' \
        'pixels + chunk(b"tRNS", b"x")'; do
        png a.png "palette + $chunks"
        refuses 'a.png: its transparency is damaged' check r.ini
    done
    png a.png 'chunk(b"PLTE", b"abc") + pixels'
    refuses 'the pixel at 1,0 has colour 1, past the end of a palette of 1' check r.ini
    png a.png 'palette + chunk(b"tRNs", b"x", 1) + pixels'
    exits 0 inlay check r.ini
    says 'warning: a.png is damaged'
}

# With these 26 MB it is CaDiCaL that runs out. A build without it has enough, and ends undecided.
test_a_solver_without_memory_does_not_abort() {
    if is_sanitized; then skip 'no limit on memory under a sanitizer'; fi
    set -- sh -c 'ulimit -v 26000; exec inlay "$@"' sh
    "$@" --version >/dev/null 2>&1 || skip 'this build needs more memory to start'
    status=0
    "$@" refute "$source/tests/data/impossible/aperiodic-torus.ini" --threads 1 --timeout 2 >log 2>&1 || status=$?
    case $status in
    2) grep -q 'out of memory while' log ;;
    *) same $status 3 ;;
    esac
}

test_a_quest_past_its_limits_is_undecided() {
    printf '[map]\nsize = 68x1\n' >r.ini
    printf '[tile %s]\nglyph = %s\n' start s key k door d goal g floor f >>r.ini
    printf '%s\n' '[lock l]' 'gate = door' 'key = key' \
        '[quest q]' 'from = start' 'to = goal' 'through = floor' 'locks = l' >>r.ini
    printf 'sk%065dg\n' 0 | tr 0 d >m.txt
    exits 3 inlay check r.ini m.txt
    prints '[quest q]: undecided'
    exits 3 inlay check r.ini m.txt --json
    same "$(json 'it["verdict"], it["faults"][0]["section"]')" 'undecided quest q'
}

run_tests
