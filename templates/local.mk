# The starters that `inlay init` lists, and the tile sets that they include.
templatesdir = $(pkgdatadir)/templates
dist_templates_DATA = \
	templates/blob47.ini \
	templates/borough.ini \
	templates/castle.ini \
	templates/cave.ini \
	templates/cliffs.ini \
	templates/corner16.ini \
	templates/dungeon.ini \
	templates/edge16.ini \
	templates/hexrealm.ini \
	templates/interior.ini \
	templates/keep.ini \
	templates/overworld.ini \
	templates/platformer.ini \
	templates/realm.ini \
	templates/ruins.ini \
	templates/town.ini

movesdir = $(templatesdir)/moves
dist_moves_DATA = templates/moves/climbing.ini templates/moves/jumping.ini

tilesetsdir = $(templatesdir)/tiles
dist_tilesets_DATA = \
	templates/tiles/blob47.ini \
	templates/tiles/blob47.png \
	templates/tiles/borough.ini \
	templates/tiles/borough.png \
	templates/tiles/castle.ini \
	templates/tiles/castle.png \
	templates/tiles/cave.ini \
	templates/tiles/cave.png \
	templates/tiles/cliffs-tall.png \
	templates/tiles/cliffs-view.png \
	templates/tiles/cliffs.ini \
	templates/tiles/cliffs.png \
	templates/tiles/corner16.ini \
	templates/tiles/corner16.png \
	templates/tiles/dungeon.ini \
	templates/tiles/dungeon.png \
	templates/tiles/edge16.ini \
	templates/tiles/edge16.png \
	templates/tiles/hexrealm.ini \
	templates/tiles/hexrealm.png \
	templates/tiles/interior.ini \
	templates/tiles/interior.png \
	templates/tiles/keep-tall.png \
	templates/tiles/keep.ini \
	templates/tiles/keep.png \
	templates/tiles/overworld.ini \
	templates/tiles/overworld.png \
	templates/tiles/platformer.ini \
	templates/tiles/platformer.png \
	templates/tiles/realm-shelf.png \
	templates/tiles/realm-tall.png \
	templates/tiles/realm.ini \
	templates/tiles/realm.png \
	templates/tiles/ruins.ini \
	templates/tiles/ruins.png \
	templates/tiles/town.ini \
	templates/tiles/town.png
