/* Scenarios and layouts for tests. A file that does not load fails the test with its messages. */
#ifndef INLAY_TESTS_SCENARIOS_H
#define INLAY_TESTS_SCENARIOS_H

#include "scenario/layout.h"

/* End each of these with scenario_free(). Includes are also looked for in templates/. */
void scenario_from_text(struct scenario *scenario, const char *text);
void scenario_from_source(struct scenario *scenario, const char *relative);
/* `settings` is NULL, or a list of "SECTION.KEY=VALUE" that ends with NULL. */
void scenario_from_file(struct scenario *scenario, const char *path, const char *const *settings);
/* False, with nothing loaded, if the test must skip. */
bool scenario_from_shared(struct scenario *scenario, const char *relative);

/* The number of the tile or piece with that name. */
uint32_t part_named(const struct scenario *scenario, const char *name);

/* As layout_lay(), for the placement whose least column and row are x and y. */
bool layout_place(struct layout *layout, const struct scenario *scenario, uint32_t orientation,
                  int32_t x, int32_t y);

/*
 * Makes a layout from rows of glyphs. A `|` ends a row, and the rows of each higher layer follow
 * those of the one below. Pieces are placed wherever the picture shows one, in reading order, and
 * then tiles, each in its first orientation with that glyph. A space or `?` places nothing.
 */
void layout_from_text(struct layout *layout, const struct scenario *scenario, const char *rows);

/* Fails the test, naming the first fault, unless the layout holds. */
void assert_layout_holds(const struct scenario *scenario, const struct layout *layout);

/* Each fault as "SUBJECT X,Y: TEXT", with `|` between them. It must have one. */
const char *tell_faults(const struct scenario *scenario, const struct layout *layout);

/* Rule files under $INLAY_SOURCE, each with its number of layouts. */
struct counted_file {
    const char *path;
    uint64_t layouts;
};

enum { SMALL_FILES = 85 };

/* One line of tests/data/small/expected.tsv, from 0. The path is for scenario_from_source(). */
struct counted_file small_file(int number);

#endif
