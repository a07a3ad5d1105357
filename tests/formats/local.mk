check_PROGRAMS += tests/formats/import_test
check_PROGRAMS += tests/formats/layouts_test
check_PROGRAMS += tests/formats/painted_test
check_PROGRAMS += tests/formats/tiled_test
dist_check_SCRIPTS += tests/formats/export_test.sh
dist_check_SCRIPTS += tests/formats/storeys_test.sh
dist_check_SCRIPTS += tests/formats/tiled_art_test.sh

EXTRA_DIST += tests/data/layouts tests/formats/pictures.py
