/* What the rest of the search asks of areas. Each does nothing where the rules have none. */
#ifndef INLAY_GENERATE_AREAS_H
#define INLAY_GENERATE_AREAS_H

#include "generate/search/moves.h"

bool areas_start(struct search *search);
void areas_free(struct search *search);

/* Paints the figures of the highest layer, and links them. Needs its local trackers active. */
void areas_construct(struct search *search);

/* Links the figures whose ways have edges. Needs the trackers of components active. */
void areas_link_ways(struct search *search);

/* After the ways that have edges are routed: gives their networks the loops that they lack. */
void areas_loop_ways(struct search *search);

/* A network of ways that wait is held to its rule, and given its loops, only once they are laid. */
void areas_watch_networks(struct search *search, bool watches);

/* Brings loops, and the counts in each area, to their aims. Breaks nothing. */
void areas_polish(struct search *search);

/* Whether a cell is no clutter: it lines an area, or lies in the course of a link. */
bool areas_need(const struct search *search, const struct layer *layer, uint32_t cell);

/*
 * Until moves have long failed, ways go round what has been painted. The first tells whether a cell
 * is such, and the second keeps the window at hand from denting or widening a rectangle.
 */
bool areas_hold_cell(const struct search *search, uint32_t cell);
void areas_hold_boxes(struct search *search, const struct layer *layer);

/* Changes the outline of an area at or beside a cell, or now and then lays it anew. */
bool reshape_near(struct search *search, uint32_t cell);

/* Meets a group sum of a figure's tiles with more or less of its areas. */
move_maker reshape_for_sum;

/* Joins the components of a graph that goes through figures. */
move_maker link_for_graph;

#endif
