#!/bin/sh
# What JSON layouts and Tiled maps hold for a game.
# shellcheck source=tests/support/shell.sh
. "${INLAY_SOURCE:?}/tests/support/shell.sh"

test_areas_are_listed_with_their_boxes() {
    cat >a.ini <<'END'
[map]
size = 5x2
tile-size = 8
[tile wall]
glyph = #
[tile floor]
glyph = .
[sketch]
shape =
  |..#..|
  |.##..|
[area room]
of = floor
END
    exits 0 inlay generate a.ini -o a.json -o a.tmj -o a.tmx
    same "$(json '[list(a.values()) for a in it["areas"]]' a.json)" \
        "[['room', 0, 0, 2, 2, 3], ['room', 3, 0, 2, 2, 4]]"
    same "$(json '[(o["x"], o["width"], o["properties"][0]["value"])
        for l in it["layers"] if l["name"] == "areas" for o in l["objects"]]' a.tmj)" \
        '[(0, 16, 3), (24, 16, 4)]'
    grep -q '<object id="2" name="room" type="room" x="24" y="0" width="16" height="16"' a.tmx
    for file in a.json a.tmj a.tmx; do exits 0 inlay check a.ini "$file"; done
}

run_tests
