#!/bin/sh
# The storeys of a Tiled map: kept when the map is written over, and imported.
# shellcheck source=tests/support/shell.sh
. "${INLAY_SOURCE:?}/tests/support/shell.sh"

# tower OPTION...: r.ini, and m.tmx with two storeys. Only the upper has a rug, under its key.
tower() {
    cat >r.ini <<END
[map]
size = 2x2x2
layers = ground rugs things
[tile rock]
glyph = #
[tile air]
glyph = .
[tile rug]
glyph = r
layer = rugs
[tile key]
glyph = k
layer = things
[sketch ground]
shape = |##| |#.| -- |..| |#.|
[sketch rugs]
shape = |??| |??| -- |r?| |??|
[sketch things]
shape = |k?| |??| -- |k?| |??|
[count rugs]
of = rug
is = 1
[count keys]
of = key
is = 2
[layer things]
objects = no
END
    inlay generate r.ini -o m.tmx -q "$@"
}

# edit FILE SCRIPT: changes a file with sed.
edit() {
    sed "$2" "$1" >edited
    mv edited "$1"
}

# names FILE: the names of its layers and groups, in order, with a slash where a group ends.
names() {
    sed -n 's/^ *<\(layer\|group\|objectgroup\|imagelayer\) .*name="\([^"]*\)".*/\2/p; s|^ *</group>|/|p' "$1" |
        paste -sd,
}

# Adds a layer to the upper storey, and a group below both.
add_own_layers() {
    edit m.tmx '/name="storey 1"/,/<\/group>/s|</group>|<layer id="30" name="moss"><data>0,1,0,0</data></layer>&|'
    edit m.tmx 's|<group [^>]*"storey 0"|<group id="31" name="back"><objectgroup id="32" name="notes"><object id="40" name="mine" x="1"/></objectgroup></group>&|'
}

test_a_map_that_is_written_over_itself_stays_the_same() {
    for grid in square isometric; do
        set -- --set map.grid=$grid
        tower
        printf '[property n]\nof = key\nvalue = 1\n' >>r.ini
        inlay generate r.ini -o m.tmx -q "$@"
        exits 0 inlay draw r.ini m.tmx -o again.tmx -q "$@"
        is_silent
        cmp m.tmx again.tmx
    done
}

test_own_layers_stay_in_their_storeys() {
    tower
    add_own_layers
    edit m.tmx 's/name="storey 1"/name="attic"/'
    exits 0 inlay check r.ini m.tmx
    printf '[map]\nsize = 3x2x3\n' >big.ini
    sed -n '3,/^\[sketch/p' r.ini | sed '$d' >>big.ini
    exits 0 inlay repair big.ini m.tmx --at 1,0 -o big.tmx
    own=ground,rugs,things
    same "$(names big.tmx)" "back,notes,/,storey 0,$own,/,attic,$own,moss,/,storey 2,$own,/"
    grep -q 'name="mine" x="17"' big.tmx
    same "$(sed -n '/name="moss"/,/<\/data>/p' big.tmx | grep '^[0-9]' | tr -d '\n')" 0,0,1,0,0,0
    exits 0 inlay check big.ini big.tmx
}

test_own_layers_outlast_their_storey() {
    tower
    cp m.tmx plain.tmx
    add_own_layers
    sed '/^\[sketch/,$d; s/2x2x2/2x2x1/' r.ini >low.ini
    exits 0 inlay repair low.ini m.tmx -o low.tmx
    same "$(names low.tmx)" 'back,notes,/,storey 0,ground,rugs,things,/,former storey 1,moss,/'
    exits 0 inlay check low.ini low.tmx
    exits 0 inlay repair low.ini plain.tmx -o low.tmx
    same "$(names low.tmx)" 'storey 0,ground,rugs,things,/'
}

test_a_flat_map_becomes_the_lowest_storey() {
    tower
    sed '/^\[sketch/,$d' r.ini >free.ini
    printf '[property n]\nof = key\nvalue = 1\n' >>free.ini
    inlay generate free.ini --size 2x2 -o flat.tmx -q
    edit flat.tmx 's|<objectgroup|<layer id="30" name="moss"><data>0,1,0,0</data></layer>&|'
    exits 0 inlay repair free.ini flat.tmx -o high.tmx
    same "$(names high.tmx)" 'storey 0,ground,rugs,things,/,storey 1,ground,rugs,things,/,moss,things'
}

test_objects_above_each_other_keep_their_own_properties() {
    set -- --set 'layer things.objects=yes'
    tower "$@"
    edit m.tmx '/name="storey 1"/,/<\/map>/s|\(<object .*\)/>|\1><properties><property name="owner" value="Ann"/></properties></object>|'
    exits 0 inlay draw r.ini m.tmx -o new.tmx "$@"
    same "$(grep -o 'storey [01]\|Ann' new.tmx | paste -sd,)" 'storey 0,storey 1,Ann'
}

test_an_image_moves_with_an_isometric_map() {
    printf '[map]\nsize = 2x2\ngrid = isometric\n[tile a]\n' >r.ini
    inlay generate r.ini -o m.tmx -q
    edit m.tmx 's|</map>|<imagelayer id="9" name="sky"/>&|'
    exits 0 inlay repair r.ini m.tmx --size 4x3 --at 2,0 -o new.tmx
    grep -q 'name="sky" offsetx="96" offsety="32"' new.tmx
}

test_a_message_names_the_storey_of_a_cell() {
    tower -o m.json
    sed '/^\[sketch/,$d; s/tile rug/tile mat/' r.ini >other.ini
    refuses 'at 0, 0, 1' check other.ini m.tmx
    refuses 'at 0, 0, 1' check other.ini m.json
}

test_storeys_are_imported() {
    for grid in square isometric; do
        tower --set map.grid=$grid
        exits 0 inlay import m.tmx -o $grid.ini
        if errors | grep 'leaves out'; then fail 'something was left out'; fi
        grep -qx 'size = 2x2x2' $grid.ini
        grep -qx 'layers = ground rugs things' $grid.ini
        if grep offset $grid.ini; then fail 'the rise of a storey became an offset'; fi
        exits 0 inlay check $grid.ini m.tmx
        exits 0 inlay generate $grid.ini -o again.tmx
        exits 0 inlay check r.ini --set map.grid=$grid again.tmx
    done
    refuses 'this one has storeys' import m.tmx --pairs -o pairs.ini
    refuses 'the side of a cube' import m.tmx --patterns 7 -o large.ini
}

test_groups_that_are_no_storeys_are_imported_flat() {
    tower
    edit m.tmx '/inlay:storey/d; s/name="storey 1"/name="b" tintcolor="#ff0000"/; s/"storey 0"/"a"/'
    exits 0 inlay import m.tmx -o flat.ini
    says "leaves out the tint of the layer 'b'"
    grep -qx 'layers = ground things ground-2 rugs things-2' flat.ini
    exits 0 inlay check r.ini m.tmx
}

run_tests
