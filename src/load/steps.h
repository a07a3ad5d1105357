/* The steps of a load, in their order. Each reads some sections into the scenario. */
#ifndef INLAY_LOAD_STEPS_H
#define INLAY_LOAD_STEPS_H

#include "load/sections.h"

void load_sections(struct loader *loader);     /* include.c: the rule file and what it includes */
void apply_settings(struct loader *loader);    /* settings.c */
void load_map(struct loader *loader);          /* map/map.c: regions too, since they make holes */
void load_atlases(struct loader *loader);      /* art/atlas.c */
void load_parts(struct loader *loader);        /* parts/parts.c */
void settle_tile_size(struct loader *loader);  /* art/atlas.c: unless [map] gave one */
void load_edges(struct loader *loader);        /* labels.c */
void find_images(struct loader *loader);       /* parts/symmetry.c */
void assign_indices(struct loader *loader);    /* parts/indices.c */
void load_area_classes(struct loader *loader); /* areas.c: what [area] sections define */
void load_moves(struct loader *loader);        /* walks.c */
void load_locks(struct loader *loader);        /* locks.c */
void load_rules(struct loader *loader);        /* rules.c */
void load_weights(struct loader *loader);      /* weights.c */

/* art/art.c. The first comes before the rules, since a sample may be a map with art. */
struct art_loader *load_variants_and_layers(struct loader *loader);
void load_art_rules(struct art_loader *art);

void assign_glyphs(struct loader *loader); /* parts/glyphs.c: those that were not given */

#endif
