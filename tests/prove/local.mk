check_PROGRAMS += tests/prove/conflicts_test
check_PROGRAMS += tests/prove/planted_test
check_PROGRAMS += tests/prove/random_test
dist_check_SCRIPTS += tests/prove/certificates_test.sh
dist_check_SCRIPTS += tests/prove/fixes_test.sh
EXTRA_DIST += \
	tests/data/arguments \
	tests/data/genres \
	tests/data/impossible \
	tests/data/mistakes \
	tests/data/unseen-mistakes
