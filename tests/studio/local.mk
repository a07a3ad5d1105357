if HAVE_STUDIO
dist_check_SCRIPTS += tests/studio/browser_test.sh tests/studio/server_test.py
THREADED_TESTS += tests/studio/server_test.py
endif
EXTRA_DIST += \
	tests/studio/browser.py \
	tests/studio/driving.py \
	tests/studio/probes.js \
	tests/studio/screenshot.py \
	tests/studio/serving.py \
	tests/studio/yard.ini \
	tests/studio/yard.png
