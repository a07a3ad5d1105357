# make bench [SECTIONS='sets levels'] [PEERS=FILE] [SEEDS=N] [TIMEOUT=SECONDS] [ONLY=REGEX]
# docs/performance.md has the details.
EXTRA_PROGRAMS = bench/measure bench/solve
bench_measure_LDADD =
bench_solve_LDADD = libcore.la
CLEANFILES += $(EXTRA_PROGRAMS)

EXTRA_DIST += \
	bench/art.py \
	bench/balance.py \
	bench/chunks.py \
	bench/compare.py \
	bench/costs.py \
	bench/cover.py \
	bench/editing.py \
	bench/folders.py \
	bench/genres.py \
	bench/grids.py \
	bench/harness.py \
	bench/levels.py \
	bench/main.py \
	bench/maps.py \
	bench/samples.py \
	bench/scaling.py \
	bench/studio.py

.PHONY: bench
bench: $(bin_PROGRAMS) $(EXTRA_PROGRAMS)
	$(AM_V_at)python3 -B $(srcdir)/bench/main.py --build . $(if $(PEERS),--peers '$(PEERS)') \
		$(if $(SEEDS),--seeds $(SEEDS)) $(if $(TIMEOUT),--timeout $(TIMEOUT)) \
		$(if $(ONLY),--only '$(ONLY)') $(SECTIONS)
