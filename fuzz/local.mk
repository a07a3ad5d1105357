# `make fuzz` runs each target for FUZZ_SECONDS, and `make fuzz-rules` runs one.
FUZZ_SECONDS = 600
FUZZ_CC = clang
FUZZ_CFLAGS = -O1 -g1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
FUZZ_TARGETS = assets dlx import layout rules
FUZZ_OBJECTS = $(patsubst %.c,fuzz/objects/%.o,$(filter %.c,$(libcore_la_SOURCES)) fuzz/harness.c)

EXTRA_DIST += $(FUZZ_TARGETS:%=fuzz/%.c) fuzz/harness.c fuzz/harness.h fuzz/run fuzz/seeds
CLEANFILES += $(FUZZ_TARGETS:%=fuzz/%-fuzzer)

.PHONY: fuzz
.PRECIOUS: fuzz/objects/%.o fuzz/%-fuzzer

fuzz: $(FUZZ_TARGETS:%=fuzz-%)

fuzz-%: fuzz/%-fuzzer inlay$(EXEEXT)
	$(srcdir)/fuzz/run $* $(FUZZ_SECONDS)

fuzz/%-fuzzer: fuzz/objects/fuzz/%.o $(FUZZ_OBJECTS)
	$(AM_V_CCLD)$(FUZZ_CC) $(FUZZ_CFLAGS) -pthread $^ $(libcore_la_LIBADD) -o $@

# Clang does not define the macro by which base/memory.c knows of the sanitizer.
fuzz/objects/%.o: $(srcdir)/%.c
	$(AM_V_CC)$(MKDIR_P) $(@D) && $(FUZZ_CC) -std=c11 $(FUZZ_CFLAGS) -D__SANITIZE_ADDRESS__ -MMD -MP \
		$(DEFS) $(DEFAULT_INCLUDES) $(TEMPLATE_FLAG) $(AM_CPPFLAGS) $(CPPFLAGS) -c $< -o $@

-include $(wildcard $(FUZZ_OBJECTS:.o=.d))

clean-local:
	rm -rf fuzz/objects
