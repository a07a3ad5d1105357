check_PROGRAMS += tests/art/artwork_test tests/art/autotile_test
dist_check_SCRIPTS += tests/art/art_test.sh
EXTRA_DIST += tests/art/dungeon.ini tests/art/plan.ini
