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

test_a_designers_text_stays_text_in_each_format() {
    printf '[map]\nsize = 1x1\n[tile a]\n' >a.ini
    inlay generate a.ini -o a.tmj -q
    python3 - <<'END'
import json
text = '<a b="c">&amp; ]]> \'\\n\t\r\n%s é'
note = {"name": text, "type": "string", "value": text}
it = json.load(open("a.tmj"))
it["layers"].append({"type": "objectgroup", "name": text, "properties": [note],
                     "objects": [{"id": 1, "name": text, "text": {"text": text}}]})
json.dump(it, open("a.tmj", "w"))
END
    inlay draw a.ini a.tmj -o b.tmx -o b.lua -q
    inlay draw a.ini b.tmx -o c.tmj -q
    texts='[(l["name"], l["properties"], o["name"], o["text"]) for l in it["layers"][1:] for o in l["objects"]]'
    same "$(json "$texts" c.tmj)" "$(json "$texts" a.tmj)"
    grep -qF '\034c\034>&amp; ]]> '\''\092n\009\013\010%s' b.lua
}

test_an_embedded_image_is_not_dropped_in_silence() {
    printf '[map]\nsize = 1x1\n[tile a]\n' >a.ini
    inlay generate a.ini -o a.tmx -q
    sed 's|</map>|<imagelayer><image format="png"><data encoding="base64">AAAA</data></image></imagelayer>&|' a.tmx >b.tmx
    exits 0 inlay draw a.ini b.tmx -o c.tmx
    says 'an image that is embedded in the file is left out'
}

test_ninja_reads_a_depfile_or_there_is_a_warning() {
    needs ninja
    printf '[map]\nsize = 2x2\n[tile a]\n[include]\nfile = Tile%%20Set.ini\n' >a.ini
    printf '[include]\nfile = size=16.ini\n' >Tile%20Set.ini
    : >size=16.ini
    printf 'rule r\n command = inlay generate a.ini -o a.csv --depfile a.d\n depfile = a.d\n' >build.ninja
    echo 'build a.csv: r' >>build.ninja
    exits 0 ninja
    exits 0 ninja
    prints 'no work to do'
    touch -t 209901010000 size=16.ini
    exits 0 ninja
    prints 'inlay generate'
    cp a.ini 'R&D.ini'
    exits 0 inlay generate 'R&D.ini' -o a.csv --depfile a.d
    says 'but Ninja does not'
}

test_a_bar_may_touch_the_first_secondary_column() {
    printf 'a b |x\na x\nb\n' >a.dlx
    exits 0 inlay cover a.dlx --count
    same "$(output)" 1
}

test_a_number_may_be_spelled_in_any_way_that_xml_allows() {
    python3 "$source/tests/formats/pictures.py" noise a.png 2 2
    for pair in .5:0.5 5.:5 +2:2 007:7 1e+02:100; do
        echo "<set><tiles><tile name='a' weight='${pair%:*}'/></tiles></set>" >a.xml
        exits 0 inlay import a.xml -o /dev/stdout
        output | grep -qx "weight = ${pair#*:}"
    done
}

run_tests
