#!/bin/sh
# MagicaVoxel's files as models, as samples and as layouts.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

# colors SIZE LINE...: rules with a tile for air and for three colours.
colors() {
    size=$1
    shift
    printf '%s\n' '[map]' "size = $size" '[tile air]' 'glyph = .' 'color = #00000000' \
        '[tile r]' 'glyph = r' 'color = #f00' '[tile g]' 'glyph = g' 'color = #0f0' \
        '[tile b]' 'glyph = b' 'color = #00f' "$@" >colors.ini
}

# model FILE SIZE PICTURE
model() {
    colors "$2" '[sketch]' "shape = $3"
    exits 0 inlay generate colors.ini -o "$1"
}

# shows FILE SIZE ROWS: the scene has these rows, with spaces between them.
shows() {
    colors "$2" '[sample]' "size = $2" "file = $1"
    exits 0 inlay generate colors.ini
    same "$(output | tr '\n' ' ')" "$3 "
}

rules() { printf '%s\n' '[map]' "$@" >r.ini; }

test_a_model_turns_and_flips_with_its_tile() {
    model a.vox 2x2x2 '|rg| |b.| -- |r.| |..|'
    rules 'size = 4x1' '[tile a]' 'model = a.vox' 'rotate = always' 'mirror = always' \
        'glyph = 0 1 2 3 4 5 6 7' '[sketch]' 'shape = |0145|'
    exits 0 inlay generate r.ini -o m.vox
    shows m.vox 8x2x2 'rgbrgr.g b..g.bbr -- r..r.r.. .......r'
}

test_the_model_of_a_piece_spans_its_cells() {
    model a.vox 4x2x1 '|rggb| |r...|'
    rules 'size = 1x2x1' '[piece a]' 'shape = |**|' 'rotate = yes' 'model = a.vox'
    exits 0 inlay generate r.ini -o m.vox
    shows m.vox 2x4x1 'rr .g .g .b'
}

test_higher_layers_lie_over_lower_ones_and_a_tile_with_no_model_is_a_block() {
    model a.vox 2x1x1 '|r.|'
    rules 'size = 2x1' 'layers = low high' '[tile ground]' 'color = #00f' '[tile a]' 'glyph = a' \
        'layer = high' 'model = a.vox' 'weight = 0' '[sketch]' 'shape = |a|'
    exits 0 inlay generate r.ini -o m.vox
    shows m.vox 4x1x1 'rbbb'
}

test_a_scene_of_over_256_voxels_a_side_comes_back() {
    for size in 259x3x2 3x259x2 2x3x259; do
        colors "$size"
        exits 0 inlay generate colors.ini -o m.vox -o m.txt
        rules "size = $size" '[include]' 'file = colors.ini' '[sample]' 'file = m.vox' \
            "size = $(echo "$size" | sed s/259/16/)"
        exits 0 inlay check r.ini m.txt
        exits 0 inlay import m.vox --force -o imported.ini
        rules 'size = 1x1' '[piece whole]' 'model = m.vox' 'shape = |*|'
        refuses 'past the limit of 256 voxels along a side of a cell' generate r.ini -o n.vox
    done
}

test_an_imported_scene_gives_others_like_it() {
    use arch.vox
    exits 0 inlay import arch.vox -o r.ini
    is_silent
    same "$(grep -c '^\[tile' r.ini) $(grep -E '^(size|border)' r.ini | tr '\n' ' ')" \
        '4 size = 32x32x5 size = 2 border = down up '
    exits 0 inlay generate r.ini -o m.vox -o m.txt
    same "$(head -n 32 m.txt | grep -c '\.')" 0
    same "$(tail -n 32 m.txt | tr -d '.\n')" ''
    exits 0 inlay import m.vox -o again.ini
    same "$(grep '^color' again.ini | sort)" "$(grep '^color' r.ini | sort)"
}

test_a_picture_shows_the_model() {
    model a.vox 2x2x1 '|rg| |b.|'
    rules 'size = 1x1' '[tile a]' 'model = a.vox' 'rotate = always' 'glyph = 0 1 2 3' \
        '[sketch]' 'shape = |1|'
    exits 0 inlay generate r.ini --tile-size 2 --scale 1 -o m.png
    colors 2x2 '[sample]' 'size = 2' 'file = m.png'
    exits 0 inlay generate colors.ini
    same "$(output | tr '\n' ' ')" 'br .g '
}

test_what_cannot_work_is_refused() {
    model a.vox 2x1x2 '|r.| -- |g.|'
    model b.vox 1x1x1 '|r|'
    rules 'size = 2x2' '[tile a]' 'model = a.vox'
    refuses 'must be square from above' generate r.ini -o m.vox --set 'tile a.rotate=always'
    refuses 'cannot be used with a hexagonal map' generate r.ini --set map.grid=hex
    rules 'size = 2x2' '[tile a]' 'model = a.vox' '[tile b]' 'model = b.vox'
    refuses 'but those before it have 2x1x2' generate r.ini -o m.vox
    rules 'size = 3x1' '[piece a]' 'shape = |***|' 'model = a.vox'
    refuses 'does not divide into 3x1x1 cells' generate r.ini -o m.vox
    rules 'size = 2x2x2' '[tile r]' 'color = #f00' '[sample]' 'size = 1' 'file = a.vox'
    refuses "no tile has 'color = #00ff00', as the voxel at 0,0,1 does" check r.ini
    refuses 'this sample has 2 storeys, and the map has none' check r.ini --size 2x2
    printf '%s\n' '[tile g]' 'color = #0f0' >>r.ini
    refuses 'no tile stands for the empty voxels' check r.ini
    echo text >c.vox
    refuses 'this is not a .vox file' import c.vox -o c.ini
}

run_tests
