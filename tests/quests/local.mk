check_PROGRAMS += \
	tests/quests/levels_test \
	tests/quests/trackers_test

EXTRA_DIST += \
	tests/data/quests \
	tests/data/unseen-genres
