check_PROGRAMS += \
	tests/quests/trackers_test
