#!/bin/sh
# Runs browser.py with a Python that has Selenium and Pillow. Arguments name single tests.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

needs chromium chromedriver
if is_sanitized; then skip 'server_test.py tries the server under the sanitizers'; fi
for python in python3 /usr/bin/python3; do
    if "$python" -c 'import selenium, PIL' 2>/dev/null; then
        exec "$python" -B "$source/tests/studio/browser.py" "$@"
    fi
done
skip 'Selenium or Pillow is not installed'
