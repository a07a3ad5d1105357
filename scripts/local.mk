EXTRA_DIST += \
	.clang-format \
	.clang-tidy \
	.eslintrc.json \
	scripts/common.sh \
	scripts/demo \
	scripts/embed \
	scripts/gallery \
	scripts/manpage.awk \
	scripts/packages.txt \
	scripts/test

CODE_FOLDERS = $(wildcard $(addprefix $(srcdir)/,.ci art bench examples fuzz scripts src templates tests))
C_FILES = $(shell find $(CODE_FOLDERS) -name '*.[ch]' ! -name page_files.c | sort)
SHELL_FILES = $(shell cd $(srcdir) && grep -rlIE '^.(!/.*[ /](ba)?sh$$| shellcheck shell=)' \
	$(CODE_FOLDERS:$(srcdir)/%=%) --exclude-dir=.libs --exclude='*_test' --exclude='*.log')

.PHONY: format lint lint-format lint-javascript lint-python lint-shell check-threads

format:
	clang-format -i $(C_FILES)

# `make tidy/src/base/memory.c` checks one file.
lint: lint-format lint-javascript lint-python lint-shell $(patsubst $(srcdir)/%,tidy/%,$(filter %.c,$(C_FILES)))

lint-format:
	$(AM_V_at)clang-format --dry-run --Werror $(C_FILES)

# These date from before Python was checked. All others get flake8, and outside tests/ mypy too.
UNCHECKED_PYTHON_FILES = art/compose.py art/dungeon.py art/families.py art/interior.py \
	art/overworld.py art/picture.py art/platformer.py art/shapes.py \
	art/terrain.py art/town.py bench/cover.py bench/harness.py \
	bench/levels.py bench/main.py bench/maps.py examples/certificate/check-weights.py \
	tests/docs/manual_test.py
PYTHON_FILES = $(filter-out $(UNCHECKED_PYTHON_FILES), \
	$(patsubst $(srcdir)/%,%,$(shell find $(CODE_FOLDERS) -name '*.py' | sort)))

lint-python:
	$(AM_V_at)cd $(srcdir) && flake8 --max-line-length=100 $(PYTHON_FILES)
	$(AM_V_at)cd $(srcdir) && mypy --strict --follow-imports=silent --cache-dir=/dev/null \
		$(filter-out tests/%,$(PYTHON_FILES))

# A Node.js that is not Debian's does not know where Debian keeps the modules of ESLint.
lint-javascript:
	$(AM_V_at)cd $(srcdir) && NODE_PATH=/usr/share/nodejs eslint --format unix src/studio/page tests/studio
	$(AM_V_at)tsc --project $(srcdir)/src/studio

lint-shell:
	$(AM_V_at)cd $(srcdir) && shellcheck --external-sources $(SHELL_FILES)

# How far the analyzer follows the paths of one function. Its own default, 225000, takes over ten
# times as long, and is worth a run now and then.
ANALYZER_NODES = 6000

tidy/%: $(srcdir)/%
	$(AM_V_at)clang-tidy --quiet $< -- -std=c11 -fno-caret-diagnostics $(DEFS) $(DEFAULT_INCLUDES) $(TEMPLATE_FLAG) \
		$(patsubst -I/usr%,-isystem /usr%,$(AM_CPPFLAGS)) $(CPPFLAGS) \
		-Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES)

# Builds and runs only the tests that start threads, for ThreadSanitizer.
check-threads: $(bin_PROGRAMS) $(THREADED_TESTS)
	$(MAKE) $(AM_MAKEFLAGS) check-TESTS TESTS='$(THREADED_TESTS)' check_PROGRAMS=
