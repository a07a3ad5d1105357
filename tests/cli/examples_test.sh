#!/bin/sh
# Runs the examples as they stand.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

copy_example() {
    cp -R "$source/examples/$1/." .
    chmod -R u+w .
}

# rebuilds_only_on_change MAP COMMAND...: dates stand in for waiting.
rebuilds_only_on_change() {
    map=$1
    shift
    exits 0 "$@"
    exits 0 inlay check level.ini "$map"
    exits 0 "$@"
    for changed in nothing level.ini tiles/cave.ini tiles/cave.png; do
        touch -t 202001010000 level.ini tiles/*
        before=$(stat -c %i.%y "$map")
        [ $changed = nothing ] || touch -d "$(stat -c %y "$map") + 1 second" $changed
        exits 0 "$@"
        if [ "$(stat -c %i.%y "$map")" = "$before" ]; then same $changed nothing; else [ $changed != nothing ]; fi
    done
}

test_make_rebuilds_on_each_change_and_only_then() {
    copy_example make
    rebuilds_only_on_change level.tmx make
}

test_cmake_rebuilds_on_each_change_and_only_then() {
    needs cmake
    copy_example cmake
    exits 0 cmake -S . -B 'the build'
    rebuilds_only_on_change 'the build/level.tmx' cmake --build 'the build'
}

test_the_ci_check_fails_once_a_shortcut_can_exist() {
    copy_example ci
    exits 0 ./stays-impossible.sh
    prints '[path shortcut]'
    sed -i 's/at-least = 10/at-least = 8/' level.ini
    exits 1 ./stays-impossible.sh
    [ -f counterexample.png ]
}

test_a_batch_resumes_from_its_job_log() {
    needs parallel
    export PARALLEL_HOME="$scratch/parallel"
    copy_example parallel
    use coins.ini
    mv coins.ini 'my coins.ini'
    mkdir -p maps/map-3.json
    exits 1 ./batch.sh 'my coins.ini' 3 2
    rmdir maps/map-3.json
    rm maps/*
    exits 0 ./batch.sh 'my coins.ini' 3 2
    same "$(echo maps/*)" 'maps/map-3.json maps/map-4.json'
}

test_a_count_resumes_from_its_job_log() {
    needs parallel
    export PARALLEL_HOME="$scratch/parallel"
    copy_example parallel
    use coins.ini
    exits 0 ./count.sh coins.ini 4
    same "$(output)" 20
    # As if the run had been stopped before its last part.
    sed -i '/^4\t/d' count.log
    rm parts/4
    echo $(($(cat parts/1) + 100)) >parts/1
    exits 0 ./count.sh coins.ini 4
    same "$(output)" 120
}

test_the_roster_shows_a_conflict_and_its_fix() {
    roster=$source/rules/puzzles/roster.ini
    exits 0 inlay refute "$roster" --json --timeout 0
    same "$(json '*[rule["section"].split()[1] for rule in it["conflict"]]')" \
        'day-cover weekend-cover night-cover workload'
    fix=$(json 'it["fixes"][0]["set"][0]')
    same "$fix" 'count workload.is=..5'
    exits 0 inlay generate "$roster" --set "$fix"
    same "$(output | tr -cd ELN | wc -c)" 31
}

test_the_y_pentominoes_fill_their_square() {
    exits 0 inlay generate "$source/rules/puzzles/y-pentominoes.ini" -o y.json
    same "$(json 'len(it["pieces"])' y.json)" 45
}

test_a_world_is_drawn_by_many_processes_and_resumes() {
    needs parallel
    export PARALLEL_HOME="$scratch/parallel"
    copy_example parallel
    sed -i 's/40x40/24x24/' hamlets.ini
    mkdir -p chunks/1_0.json
    exits 1 ./world.sh hamlets.ini 2 2
    rmdir chunks/1_0.json
    exits 0 ./world.sh hamlets.ini 2 2
    same "$(grep -c inlay world.log)" 5
    inlay generate hamlets.ini --chunk 0..1,0..1 -o whole.png
    cmp world.png whole.png
}

run_tests
