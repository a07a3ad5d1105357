#!/bin/sh
# Art as the command draws it, on whole levels.
# shellcheck source=tests/support/shell.sh
. "${INLAY_SOURCE:?}/tests/support/shell.sh"

# without_art FILE: leaves out the sections of art, and all variants but the first.
without_art() {
    awk '/^\[/ { is_art = /^\[(autotile|paint|layer|property)[] ]/ }
        /^variants/ { sub(/:.*/, "", $4); $0 = "sprite = " $3 " " $4 }
        !is_art' "$1" >bare.ini
    differ "$1" bare.ini
    mv bare.ini "$1"
}

test_art_changes_neither_a_layout_nor_its_indices() {
    for name in keep cliffs; do
        inlay init "$name"
        inlay generate "$name.ini" --seed 2 -o 'with-{layer}.csv' -o with.png
        without_art "tiles/$name.ini"
        inlay generate "$name.ini" --seed 2 -o 'without-{layer}.csv' -o without.png
        same "$(cat with-*.csv)" "$(cat without-*.csv)"
        differ with.png without.png
    done
}

test_a_sheet_that_others_made_draws_a_dungeon_in_under_40_lines() {
    sheet=${INLAY_SHARED:-$source/../shared}/public/art/tilemap_packed.png
    [ -f "$sheet" ] || skip "$sheet is missing"
    cp "$sheet" "$source/tests/art/dungeon.ini" "$source/tests/art/plan.ini" .
    [ "$(sed -n '/^\[atlas/,$p' dungeon.ini | grep -c .)" -lt 40 ] || fail 'the art is too long'
    exits 0 inlay generate dungeon.ini -o level.png -o level.tmx
    is_silent
    exits 0 inlay check dungeon.ini level.tmx
}

test_art_past_the_limit_on_grids_is_refused() {
    inlay init edge16
    {
        printf '[include]\nfile = edge16.ini\n[map]\nsize = 2x2\n'
        seq 1100 | sed 's/.*/[paint p&]\nof = *\nsprites = edge16 1/'
    } >thick.ini
    refuses 'past the limit of 1024' generate thick.ini -o thick.png
}

test_a_tile_set_replaces_all_that_an_included_atlas_says_of_its_image() {
    printf '[map]\nsize = 1x1\n[tile a]\nsprite = coast 0\n[atlas coast]\nimage = a.png\nmargin = 1\n' >a.ini
    exits 0 inlay generate a.ini --set "atlas coast.tileset=$source/tests/cli/data/coast.tsx"
}

test_tileset_numbers_the_sprites_of_each_atlas_if_asked() {
    rules=$source/tests/cli/data/coast.ini
    inlay tileset "$rules" -o indices.png
    exits 0 inlay tileset "$rules" --sprites -o numbers.png
    is_silent
    differ indices.png numbers.png
    refuses 'past the limit on picture size' tileset "$rules" --sprites --tile-size 4096 --scale 256 -o a.png
    printf '[map]\nsize = 1x1\n[tile a]\n' >bare.ini
    refuses 'these rules have no [atlas]' tileset bare.ini --sprites -o a.png
    holds bare.ini indices.png numbers.png
}

# storeys TYPE WANGID: writes a world of two storeys, and a terrain with two sprites of that shape.
storeys() {
    cp "$source/templates/tiles/keep.png" .
    cat >keep.tsx <<END
<tileset name="keep" tilewidth="16" tileheight="16" columns="16"><image source="keep.png"/>
<wangsets><wangset name="set" type="$1"><wangcolor name="stone"/>
<wangtile tileid="1" wangid="$2"/><wangtile tileid="2" wangid="$2"/></wangset></wangsets></tileset>
END
    printf '[map]\nsize = 8x8x2\n[atlas keep]\ntileset = keep.tsx\n' >world.ini
    printf '[tile wall]\nsprite = keep 41\n[tile floor]\nsprite = keep 194\n' >>world.ini
}

test_the_plan_of_a_chunk_shows_its_own_storey_where_art_looks_across_seams() {
    storeys edge 1,0,1,0,1,0,1,0
    inlay generate world.ini --chunk 0,0 -o 'bare{z}.png'
    printf '[paint]\nshape = |w| |w|\nlegend = w = wall\nsprites = keep 1\nchance = 0\n' >>world.ini
    inlay generate world.ini --chunk 0,0 -o 'padded{z}.png'
    cmp bare0.png padded0.png
    cmp bare1.png padded1.png
}

test_an_upper_storey_of_a_chunk_has_the_same_autotiles_in_any_range() {
    for terrain in 'edge 1,0,1,0,1,0,1,0' 'corner 0,1,0,1,0,1,0,1'; do
        storeys "${terrain% *}" "${terrain#* }"
        printf '[autotile a]\nof = *\nterrain = keep stone\n' >>world.ini
        inlay generate world.ini --chunk 0,0 -o one.json
        inlay generate world.ini --chunk 0,0..1 -o two.json
        same "$(json '[grid["data"][64:128] for grid in it["art"][:2]]' one.json)" \
            "$(json '[grid["data"][128:192] for grid in it["art"][:2]]' two.json)"
    done
}

test_the_picture_of_one_layer_has_the_paint_of_that_layer() {
    rules=$source/tests/cli/data/game.ini
    inlay generate "$rules" -o 'a-{layer}.png'
    inlay generate "$rules" --set 'paint foam.chance=0%' -o 'b-{layer}.png'
    differ a-ground.png b-ground.png
    cmp a-things.png b-things.png
}

run_tests
