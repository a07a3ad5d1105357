check_PROGRAMS += \
	tests/generate/clutter_test \
	tests/generate/costs_test \
	tests/generate/effort_test \
	tests/generate/interruption_test \
	tests/generate/looks_test \
	tests/generate/repair_test \
	tests/generate/rules_test \
	tests/generate/stability_test

EXTRA_DIST += \
	tests/data/hard \
	tests/data/levels \
	tests/generate/sampling.h

check_PROGRAMS += \
	tests/generate/catalogue_test \
	tests/generate/fill_test \
	tests/generate/shares_test \
	tests/generate/stencil_test
THREADED_TESTS += tests/generate/fill_test tests/generate/shares_test

EXTRA_DIST += \
	tests/data/catalogue.tsv \
	tests/data/plain \
	tests/generate/engines.h

# Rewrites the hashes. After a release, new ones need a new GENERATOR_NUMBER.
.PHONY: catalogue
catalogue: tests/generate/catalogue_test$(EXEEXT)
	$(AM_TESTS_ENVIRONMENT) INLAY_NEW_CATALOGUE=catalogue.new tests/generate/catalogue_test$(EXEEXT)
	mv catalogue.new $(srcdir)/tests/data/catalogue.tsv
