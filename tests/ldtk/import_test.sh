#!/bin/sh
# Rules from LDtk projects, and their levels as layouts.
# shellcheck source=tests/support/shell.sh
. "${INLAY_SOURCE:?}/tests/support/shell.sh"

# The tiles that this project stores were worked out from LDtk's rules, not by inlay.
use_cave() {
    cat "$source/fuzz/seeds/cave.ldtk" >cave.ldtk
    cat "$source/fuzz/seeds/nook.ldtkl" >nook.ldtkl
    cp "$source/templates/tiles/edge16.png" art.png
}

# damaged SED-SCRIPT TEXT: importing the cave, so edited, is refused with the text.
damaged() {
    sed "$1" cave.ldtk >bad.ldtk
    refuses "$2" import bad.ldtk -o bad.ini
}

test_imported_rules_draw_the_tiles_that_ldtk_would() {
    needs python3
    use_cave
    exits 0 python3 "$source/tests/ldtk/compare.py" cave.ldtk
    prints 'Hall: 0 of 10 places differ'
    prints 'Nook: 0 of 2 places differ'
}

test_the_projects_that_come_with_ldtk_are_drawn_as_stored() {
    needs python3
    [ -d "${INLAY_SHARED:-}/public/ldtk" ] || skip "INLAY_SHARED has no public/ldtk"
    exits 0 python3 "$source/tests/ldtk/compare.py" "$INLAY_SHARED"/public/ldtk/*.ldtk
}

test_import_warns_of_all_that_it_leaves_out() {
    use_cave
    exits 0 inlay import cave.ldtk --patterns 2 -o cave.ini
    says "the layer 'Fine' is left out: its cells have 8 pixels, not 16"
    says "the layer 'Actors' is left out: it has entities (1)"
    says 'the fields of levels are left out'
    says "the rules 'Moss' of the layer 'Walls' are left out"
    says 'import cave.ldtk#Nook'
    says 'Perlin noise'
    says "enum tags of the tile set 'Art'"
    says 'random offsets'
    sed 's/"relPath": "art.png"/"relPath": "other.aseprite"/' cave.ldtk >other.ldtk
    exits 0 inlay import other.ldtk -o other.ini
    says 'save it as other.png'
}

test_values_become_tiles_and_levels_a_sample() {
    use_cave
    exits 0 inlay import cave.ldtk --patterns 2 -o cave.ini
    exits 0 inlay check cave.ini 'cave.ldtk#Hall'
    exits 0 inlay draw cave.ini cave.ldtk -o '{layer}.csv'
    says 'only the first is read'
    same "$(tr '\n' ' ' <walls.csv)" '1,1,1,1 1,0,0,3 1,1,0,3 '
    exits 0 inlay generate cave.ini -o made.ldtk --depfile made.d
    grep -q nook.ldtkl made.d || fail 'the depfile lacks a level'
    exits 0 inlay check cave.ini made.ldtk
    sed 's/\[1, 1, 1, 1, 1, 0, 0, 3/[3, 1, 3, 1, 1, 0, 0, 3/' cave.ldtk >edited.ldtk
    exits 1 inlay check cave.ini 'edited.ldtk#Hall'
}

test_a_damaged_project_is_refused_with_the_place() {
    use_cave
    damaged 's/"uid": 11,/"uid": 11/' 'bad.ldtk:'
    damaged 's/"uid": 11, "size": 3/"uid": 11, "size": 5/' \
        "defs.layers[4].autoRuleGroups[0].rules[1]: 'pattern' is not a square"
    damaged 's/\[\[4, 8\]\]/[[4, -8]]/' 'rules[1]: a tile of this rule'
    damaged 's/"alpha": 0.5/"alpha": 5/' "rules[2]: 'alpha' must be from 0 to 1"
    damaged 's/1, 1, 0, 3\]/1, 1, 0]/' "worlds[0].levels[0].layerInstances[3]: the layer 'Walls' is 4x3"
    damaged 's/1, 1, 0, 3\]/1, 1, 0, 2]/' "the cell 3, 2 holds no value of the layer 'Walls'"
    damaged 's/"value": 3/"value": 1/' 'has the value 1 twice'
    damaged 's/"layerDefUid": 5/"layerDefUid": "5"/' "layerInstances[3]: 'layerDefUid' is not a number"
    damaged 's/nook.ldtkl/lost.ldtkl/' 'lost.ldtkl'
    damaged 's/"defs"/"other"/' 'this is not an LDtk project'
    damaged 's/"IntGrid"/"Tiles"/' 'no IntGrid values'
    refuses "no level 'Attic'" import 'cave.ldtk#Attic' -o bad.ini
    holds art.png bad.ldtk cave.ldtk nook.ldtkl
}

run_tests
