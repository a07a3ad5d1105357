EXTRA_DIST += \
	docs/README.md \
	docs/architecture.md \
	docs/art.md \
	docs/build-step.md \
	docs/chunks.md \
	docs/command-line.md \
	docs/contributing.md \
	docs/exact-cover.md \
	docs/editing.md \
	docs/fixes.md \
	docs/formats.md \
	docs/gallery.md \
	docs/generating-areas.md \
	docs/generating-quests.md \
	docs/generating.md \
	docs/grids.md \
	docs/images \
	docs/import.md \
	docs/ldtk.md \
	docs/library.md \
	docs/limits.md \
	docs/performance.md \
	docs/proofs.md \
	docs/recipes.md \
	docs/rules \
	docs/rules.md \
	docs/samples.md \
	docs/studio.md \
	docs/templates.md \
	docs/tutorial.md

# The man pages are made from pages of the manual.
man_MANS = docs/inlay.1 docs/inlay-rules.5
CLEANFILES += $(man_MANS)
MAN_PAGE = $(MKDIR_P) docs && LC_ALL=C $(AWK) -f $(srcdir)/scripts/manpage.awk -v version=$(VERSION)

docs/inlay.1: docs/command-line.md scripts/manpage.awk
	$(AM_V_GEN)$(MAN_PAGE) -v name=inlay -v section=1 -v summary='draw tile maps from rules' \
		-v synopsis='inlay COMMAND [FILES] [OPTIONS]' -v also='inlay-rules(5)' $< >$@

docs/inlay-rules.5: docs/rules.md scripts/manpage.awk
	$(AM_V_GEN)$(MAN_PAGE) -v name=inlay-rules -v section=5 -v summary='the rule files of inlay' \
		-v synopsis='RULES.ini' -v also='inlay(1)' $< >$@

.PHONY: gallery
gallery: $(bin_PROGRAMS)
	INLAY_SOURCE='$(abs_top_srcdir)' INLAY_BUILD='$(abs_top_builddir)' $(srcdir)/scripts/gallery
