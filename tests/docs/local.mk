dist_check_SCRIPTS += \
	tests/docs/links_test.py \
	tests/docs/manual_test.py \
	tests/docs/templates_test.sh
