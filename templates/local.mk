# The starters that `inlay init` lists, and the tile sets that they include.
templatesdir = $(pkgdatadir)/templates
dist_templates_DATA = \
	templates/blob47.ini \
	templates/cave.ini \
	templates/corner16.ini \
	templates/dungeon.ini \
	templates/edge16.ini \
	templates/interior.ini \
	templates/overworld.ini \
	templates/platformer.ini \
	templates/ruins.ini \
	templates/town.ini

tilesetsdir = $(templatesdir)/tiles
dist_tilesets_DATA = \
	templates/tiles/blob47.ini \
	templates/tiles/blob47.png \
	templates/tiles/cave.ini \
	templates/tiles/cave.png \
	templates/tiles/corner16.ini \
	templates/tiles/corner16.png \
	templates/tiles/dungeon.ini \
	templates/tiles/dungeon.png \
	templates/tiles/edge16.ini \
	templates/tiles/edge16.png \
	templates/tiles/interior.ini \
	templates/tiles/interior.png \
	templates/tiles/overworld.ini \
	templates/tiles/overworld.png \
	templates/tiles/platformer.ini \
	templates/tiles/platformer.png \
	templates/tiles/ruins.ini \
	templates/tiles/ruins.png \
	templates/tiles/town.ini \
	templates/tiles/town.png
