# The source of the atlases in templates/tiles.
EXTRA_DIST += \
	art/borough.py \
	art/castle.py \
	art/cliffs.py \
	art/compose.py \
	art/dungeon.py \
	art/families.py \
	art/hexrealm.py \
	art/interior.py \
	art/isometric.py \
	art/keep.py \
	art/overworld.py \
	art/palette.txt \
	art/picture.py \
	art/platformer.py \
	art/realm.py \
	art/ruins.py \
	art/shapes.py \
	art/sheets.py \
	art/sprites/dungeon.txt \
	art/sprites/ground.txt \
	art/sprites/interior.txt \
	art/sprites/isometric.txt \
	art/sprites/keep.txt \
	art/sprites/overworld.txt \
	art/sprites/platformer.txt \
	art/sprites/town.txt \
	art/terrain.py \
	art/town.py

.PHONY: atlases
atlases:
	python3 -B $(srcdir)/art/compose.py $(srcdir)/templates/tiles
