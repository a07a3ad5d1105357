check_PROGRAMS += \
	tests/quests/trackers_test

EXTRA_DIST += \
	tests/data/unseen-genres
