/* What each primitive, and the map itself, gives to the matrix. compile.c has the table. */
#ifndef INLAY_COMPILE_PRIMITIVES_H
#define INLAY_COMPILE_PRIMITIVES_H

#include "compile/board.h"
#include "compile/builder.h"

void compile_edges(struct builder *builder);
void compile_on(struct builder *builder);

typedef void column_maker(struct builder *builder, const struct constraint *constraint);
column_maker compile_pins, compile_match, compile_confine;
column_maker compile_group_sum, compile_patches, compile_patterns;

/* Whether columns cannot say the constraint. */
typedef bool watcher_test(const struct scenario *scenario, const struct constraint *constraint);
watcher_test group_needs_watcher, vicinity_needs_watcher, patterns_need_watcher;

/* About how many entries compile_patches() would make. */
uint64_t patch_entries(const struct builder *builder, const struct constraint *constraint);

/* Each calls board_watch(). A failed allocation shows in the board's arena. */
typedef void watch_maker(struct watch_board *board, const struct constraint *constraint);
watch_maker watch_share, watch_vicinity, watch_patterns, watch_table;
watch_maker watch_connected, watch_distance;
watch_maker watch_areas, watch_area_sum, watch_sight, watch_travel, watch_quest;

/* Calls the one of these that is the constraint's. */
void watch_constraint(struct watch_board *board, const struct constraint *constraint);

#endif
