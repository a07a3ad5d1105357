dist_check_SCRIPTS += tests/ldtk/export_test.sh
dist_check_SCRIPTS += tests/ldtk/import_test.sh

EXTRA_DIST += tests/ldtk/compare.py tests/ldtk/game.ini tests/ldtk/picture.py
