dist_check_SCRIPTS += \
	tests/cli/batch_test.sh \
	tests/cli/choosing_test.sh \
	tests/cli/chunks_test.sh \
	tests/cli/commands_test.sh \
	tests/cli/examples_test.sh \
	tests/cli/faults_test.sh \
	tests/cli/generate_test.sh \
	tests/cli/grids_test.sh \
	tests/cli/voxels_test.sh \
	tests/cli/import_test.sh \
	tests/cli/limits_test.sh \
	tests/cli/repair_test.sh \
	tests/cli/saved_test.sh \
	tests/cli/unattended_test.sh \
	tests/cli/usage_test.sh
THREADED_TESTS += tests/cli/batch_test.sh tests/cli/choosing_test.sh
EXTRA_DIST += tests/cli/data tests/data/grid-levels tests/data/grids tests/data/unseen-grids tests/data/unseen-mixed tests/data/import tests/cli/installed.sh tests/support/shell.sh

installcheck-local:
	INLAY_SOURCE='$(abs_top_srcdir)' INLAY_PREFIX='$(prefix)' $(srcdir)/tests/cli/installed.sh
