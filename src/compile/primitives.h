/* What each primitive, and the map itself, gives to the matrix. compile.c has the table. */
#ifndef INLAY_COMPILE_PRIMITIVES_H
#define INLAY_COMPILE_PRIMITIVES_H

#include "compile/board.h"
#include "compile/builder.h"

void compile_edges(struct builder *builder);
void compile_on(struct builder *builder);

void compile_pins(struct builder *builder, const struct constraint *constraint);
void compile_match(struct builder *builder, const struct constraint *constraint);
void compile_confine(struct builder *builder, const struct constraint *constraint);
void compile_group_sum(struct builder *builder, const struct constraint *constraint);
void compile_patches(struct builder *builder, const struct constraint *constraint);
void compile_patterns(struct builder *builder, const struct constraint *constraint);

bool group_needs_watcher(const struct scenario *scenario, const struct constraint *constraint);
bool vicinity_needs_watcher(const struct scenario *scenario, const struct constraint *constraint);
bool patterns_need_watcher(const struct scenario *scenario, const struct constraint *constraint);

/* About how many entries compile_patches() would make. */
uint64_t patch_entries(const struct builder *builder, const struct constraint *constraint);

/* Each calls board_watch(). A failed allocation shows in the board's arena. */
void watch_share(struct board *board, const struct constraint *constraint);
void watch_vicinity(struct board *board, const struct constraint *constraint);
void watch_patterns(struct board *board, const struct constraint *constraint);
void watch_connected(struct board *board, const struct constraint *constraint);
void watch_distance(struct board *board, const struct constraint *constraint);

/* Calls the one of these that is the constraint's. */
void watch_constraint(struct board *board, const struct constraint *constraint);

#endif
