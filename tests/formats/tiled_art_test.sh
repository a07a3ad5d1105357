#!/bin/sh
# Art and game data in Tiled maps and JSON layouts, and from Tiled's files.
# shellcheck source=tests/support/shell.sh
. "${INLAY_SOURCE:?}/tests/support/shell.sh"

# Python starts many times here, and the wrapper of a version manager takes longer than it does.
python=$(command python3 -c 'import sys; print(sys.executable)')
python3() { "$python" "$@"; }

pictures() { python3 "$source/tests/formats/pictures.py" "$@"; }

offscreen() { QT_QPA_PLATFORM=offscreen HOME=$PWD XDG_RUNTIME_DIR=$PWD "$@" 2>/dev/null; }

# rules: a map of walls and floors with orcs on it, and then what is on standard input.
rules() {
    [ -f "$scratch/sheet.png" ] || pictures noise "$scratch/sheet.png" 96 48
    [ -f "$scratch/tall.png" ] || pictures noise "$scratch/tall.png" 16 16
    cp "$scratch/sheet.png" "$scratch/tall.png" .
    cat - >a.ini <<END
[map]
size = 9x7
layers = ground things
[atlas sheet]
image = sheet.png
tile-size = 8
[atlas tall]
image = tall.png
tile-size = 8x16
overhang = yes
[tile wall]
glyph = #
[tile floor]
variants = sheet 60 61 62
[tile orc]
layer = things
sprite = tall 1
rotate = always
mirror = always
[piece cart]
layer = things
shape = |**|
sprite = sheet 63
rotate = yes
[count]
of = orc
is = 16
[count carts]
of = cart
is = 2
$(cat)
END
}

# agree MARGIN: Tiled draws both kinds of map as the PNG, and each gives the layout back.
agree() {
    needs tmxrasterizer
    mkdir -p out
    exits 0 inlay generate a.ini -o out/a.png -o out/a.tmx -o out/a.tmj -o out/a.json
    is_silent
    for map in out/a.tmx out/a.tmj; do
        offscreen tmxrasterizer --no-smoothing $map $map.png
        exits 0 inlay check a.ini $map
        same "$(errors)" ''
        exits 0 inlay draw a.ini $map -o back.json
        cmp back.json out/a.json
    done
    cmp out/a.tmx.png out/a.tmj.png
    pictures same out/a.png out/a.tmx.png "$1"
}

layers() { json '", ".join(l["name"] + "?" * (not l["visible"]) for l in it["layers"])' out/a.tmj; }

test_variants_and_tall_art_tell_their_tiles() {
    rules </dev/null
    agree 0
    same "$(layers)" 'ground, things, pieces?'
}

test_autotiles_and_paint_get_a_hidden_layer_of_the_tiles() {
    for layout in blob-12x4 edges-4x4 a2; do
        rules <<END
[autotile walls]
of = wall
sheet = sheet 0
layout = $layout
[layer shade]
opacity = 0.25
[paint shadows]
of = floor
sprites = sheet 70 71
chance = 50%
layer = shade
END
        agree 0
        same "$(layers)" 'ground (tiles)?, ground, things, shade, pieces?'
    done
    same "$(json '[(p["name"], p["opacity"]) for p in it["art"]]' out/a.json)" \
        "[('ground', 1), ('things', 1), ('shade', 0.25)]"
    same "$(json 'sorted({it["sprites"][s]["sprite"] for s in it["art"][2]["data"] if s})' \
        out/a.json)" '[70, 71]'
}

test_a_dual_grid_lies_half_a_cell_off() {
    printf '[autotile walls]\nof = wall\nsheet = sheet 0\nlayout = corners-4x4\n' | rules
    agree 4
}

test_painting_on_art_gets_a_warning() {
    printf '[autotile walls]\nof = wall\nsheet = sheet 0\nlayout = blob-12x4\n' | rules
    exits 0 inlay generate a.ini -o a.tmj
    json 'it["layers"][1]["data"].__setitem__(3, 70) or json.dumps(it)' a.tmj >b.tmj
    exits 0 inlay check a.ini b.tmj
    says "the layer 'ground' has been painted on"
}

test_things_are_objects_with_typed_properties() {
    rules <<'END'
[layer things]
objects = yes
[property Level]
of = orc cart
value = 3
[property turn]
of = orc
value = 0.5
[property says]
of = orc floor
value = "<&> \ ]] true"
[property awake]
of = orc
value = true
END
    agree 0
    same "$(layers)" 'ground, things (art), things, inlay:things?'
    wanted="{'Level': 3, 'turn': 0.5, 'says': '<&> \\\\ ]] true', 'awake': True}"
    same "$(json '[t for t in it["things"] if t["name"] == "orc"][0]["properties"]' out/a.json)" \
        "$wanted"
    offscreen tiled --export-map json out/a.tmx out/b.tmj
    for map in out/a.tmj out/b.tmj; do
        same "$(json '{p["name"]: p["value"] for o in it["layers"][2]["objects"] if "gid" in o
            for p in o["properties"] if p["name"] not in ("flip", "inlay:turn")} == '"$wanted" $map)" True
    done
    json 'it["layers"][2].update(objects=[o for o in it["layers"][2]["objects"] if "gid" not in o])
        or json.dumps(it)' out/b.tmj >out/c.tmj
    exits 1 inlay check a.ini out/c.tmj
}

rich_tile_set() {
    pictures noise t.png 32 8
    cat >s.tsx <<'END'
<tileset name="My Tiles" tilewidth="8" tileheight="8" tilecount="4" columns="4" objectalignment="top">
 <properties><property name="Notes">two
&lt;lines&gt;</property><property name="sound" type="file" value="sfx/a.ogg"/></properties>
 <image source="t.png" width="32" height="8"/>
 <tile id="0" type="DeepWater" probability="0.5">
  <properties><property name="isSolid" type="bool" value="true"/><property name="code" value="007"/>
   <property name="damage" type="int" value="3"/><property name="drag" type="float" value="0.1"/>
   <property name="Loot" type="class" propertytype="Bag">
    <properties><property name="gold" type="int" value="5"/></properties></property></properties>
  <objectgroup draworder="index"><object id="1" x="0.5" y="0" width="7" height="8"><ellipse/></object>
   <object id="2" name="Slope" x="0" y="8"><polygon points="0,0 8,-7.5 8,0"/></object></objectgroup>
  <animation><frame tileid="0" duration="100"/><frame tileid="2" duration="150"/></animation>
 </tile>
 <wangsets><wangset name="Sea" type="corner" tile="-1">
  <wangcolor name="Water" color="#ff0000" tile="-1" probability="1"/>
  <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>
</tileset>
END
}

# Tiled itself turns the tile set and each map into JSON. Only the tags of the rules are new.
test_all_that_a_tile_set_holds_is_kept() {
    needs tiled lua5.4
    rich_tile_set
    offscreen tiled --export-tileset json s.tsx s.tsj
    mkdir out
    for set in s.tsx s.tsj; do
        exits 0 inlay import $set -o a.ini --force
        is_silent
        sed '/^tags/d' a.ini >b.ini
        exits 0 inlay generate b.ini --size 2x2 -o out/a.tmx -o out/a.tmj -o out/a.lua
        for map in out/a.tmx out/a.tmj; do
            offscreen tiled --export-map json $map b.tmj
            same "$(json '[k for k, v in json.load(open("s.tsj")).items()
                if it["tilesets"][0].get(k) != v]' b.tmj)" "['tiledversion', 'type', 'version']"
            exits 0 inlay check a.ini --size 2x2 $map
        done
        lua5.4 -e 'local tile = dofile("out/a.lua").tilesets[1].tiles[1]
            assert(tile.properties.code == "007" and tile.properties.Loot.gold == 5)
            assert(tile.objectGroup.objects[2].polygon[2].y == -7.5)
            assert(tile.animation[2].duration == 150)'
    done
    grep -q 'tiledversion=' out/a.tmx
}

test_a_damaged_tile_set_is_refused_with_its_place() {
    rich_tile_set
    printf '[map]\nsize = 2x2\n[atlas t]\ntileset = bad.tsx\n[tile a]\nsprite = t 0\n' >a.ini
    while IFS='|' read -r edit place; do
        sed "$edit" s.tsx >bad.tsx
        refuses "bad.tsx:$place" generate a.ini
    done <<'END'
s/tilewidth="8"/tilewidth="x"/|1:
s/duration="150"/duration="long"/|12:
s/8,-7.5 8,0/8,-7.5 8/|11:
s/"3"/"three"/|7:
s/0,1,0,1,0,1,0,1/0,1/|16:
s/<.tile>//|17:
END
    sed 's/<animation>/<sparkle\/>&/' s.tsx >bad.tsx
    exits 0 inlay generate a.ini -o a.tmx
    says "does not know 'sparkle'"
}

test_an_imported_map_is_drawn_as_tiled_draws_it() {
    needs tmxrasterizer
    pictures noise t.png 32 8
    pictures noise tree.png 12 20
    pictures noise stone.png 4 4
    cat >s.tmx <<'END'
<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="t.png"/></tileset>
<tileset firstgid="5" name="Props" tilewidth="12" tileheight="20"><tileoffset x="-2" y="1"/>
 <tile id="1"><image source="tree.png"/></tile><tile id="7"><image source="stone.png"/></tile></tileset>
<layer name="ground" width="2" height="2"><data encoding="csv">1,2,3,4</data></layer>
<layer name="Walls" width="2" height="2" visible="0"><data encoding="csv">0,1,0,0</data></layer>
<group opacity="0.5"><layer name="props" width="2" height="2" opacity="0.5">
 <data encoding="csv">12,0,0,6</data></layer></group>
<objectgroup name="Spawns" visible="0"><object id="1" x="1" y="1"/></objectgroup></map>
END
    exits 0 inlay import s.tmx --patterns 2 -o a.ini
    says "import leaves out the objects of the layer 'Spawns'"
    exits 0 inlay generate a.ini --size 2x2 -o a.png -o a.tmx
    exits 0 inlay check a.ini --size 2x2 s.tmx
    grep -q 'name="walls" .*visible="0"' a.tmx
    for map in s.tmx a.tmx; do
        offscreen tmxrasterizer --no-smoothing $map tiled.png
        pictures same a.png tiled.png 0
    done
}

# on_grid OPTION...: Tiled draws a.ini as we do, and its maps are read back as the same layout.
on_grid() {
    exits 0 inlay generate a.ini --size 5x4 --set 'count orcs.is=3' "$@" -o m.png -o m.tmx -o m.tmj -o m.json
    for map in m.tmx m.tmj; do
        exits 0 inlay draw a.ini --size 5x4 --set 'count orcs.is=3' "$@" "$map" -o again.json
        cmp m.json again.json
    done
    offscreen tmxrasterizer --no-smoothing m.tmx tiled.png
    pictures same m.png tiled.png 0
}

grid_rules() {
    rules <<END
[tile turning]
glyph = t
sprite = sheet 5
rotate = always
mirror = always
weight = 6
[property level]
of = orc
value = 1..9
[paint]
shape = |tt|
rotate = yes
chance = 0.3
sprites = sheet 20
END
    sed 's/^\[count\]$/[count orcs]/' a.ini >named.ini
    mv named.ini a.ini
}

test_tiled_draws_hexagons_as_we_do() {
    needs tmxrasterizer
    grid_rules
    on_grid --set map.grid=hex
    on_grid --set map.grid=hex-flat --set map.stagger=even --set 'atlas tall.offset=1 -2'
    refuses "this map has 'grid = hex-flat' with 'stagger = even'" \
        check a.ini --size 5x4 --set map.grid=hex-flat m.tmx
}

test_tiled_draws_isometric_storeys_as_we_do() {
    needs tmxrasterizer
    grid_rules
    printf '[layer things]\nobjects = yes\n' >>a.ini
    on_grid --set map.grid=isometric --size 4x3x2 --set 'count carts.is=0'
    same "$(json '[layer["name"] for layer in it["layers"][:2]]' m.tmj)" "['storey 0', 'storey 1']"
}

test_a_storey_is_autotiled_as_a_flat_map_is() {
    rules </dev/null
    printf '%s\n' '[map]' 'size = 3x2x2' '[atlas s]' 'image = sheet.png' 'tile-size = 8' \
        '[tile a]' 'glyph = a' '[tile b]' 'glyph = b' '[autotile a]' 'of = a' 'sheet = s 0' \
        'layout = corners-4x4' '[sketch]' 'shape = |aab| |bab| -- |bba| |aba|' >r.ini
    inlay generate r.ini -o 'plan{z}.png'
    inlay generate r.ini --size 3x2 --set 'sketch.shape=|aab| |bab|' -o flat0.png
    inlay generate r.ini --size 3x2 --set 'sketch.shape=|bba| |aba|' -o flat1.png
    cmp plan0.png flat0.png
    cmp plan1.png flat1.png
}

test_a_map_of_each_grid_is_imported_with_its_grid() {
    grid_rules
    for grid in hex-flat isometric; do
        inlay generate a.ini --set map.grid=$grid -o m.tmx -q
        exits 0 inlay import m.tmx -o $grid.ini
        grep -qx "grid = $grid" $grid.ini
        exits 0 inlay generate $grid.ini --size 9x7
    done
}

run_tests
