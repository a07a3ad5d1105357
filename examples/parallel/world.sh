#!/bin/sh
# world.sh RULES COLUMNS ROWS [OPTION...]: draws the chunks of a world from 0,0 on into chunks/,
# checks that they fit, and joins them as world.png.
# Run again, it does only the chunks that world.log does not have as done. Options go to parallel.
set -eu
rules=$1 right=$(($2 - 1)) bottom=$(($3 - 1))
shift 3

mkdir -p chunks
for y in $(seq 0 "$bottom"); do
    for x in $(seq 0 "$right"); do echo "$x,$y"; done
done | parallel --joblog world.log --resume-failed --quote "$@" \
    inlay generate "$rules" --quiet --threads 1 --chunk {} -o 'chunks/{x}_{y}.json'

inlay check "$rules" 'chunks/{x}_{y}.json' --chunk "0..$right,0..$bottom"
inlay draw "$rules" 'chunks/{x}_{y}.json' --chunk "0..$right,0..$bottom" --quiet -o world.png
