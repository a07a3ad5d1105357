/* What the files that load art share. */
#ifndef INLAY_LOAD_ART_ART_H
#define INLAY_LOAD_ART_ART_H

#include "load/numbers.h"
#include "load/values.h"
#include "scenario/art.h"

enum { MAX_CHOICES = 4096 /* of one key, so that their weights add up within 64 bits */ };

struct art_loader {
    struct loader *loader;
    struct art_rules *art;
    LIST(struct art) sprites;
    struct names layers; /* of the map, and those that are only drawn on */
};

/* Adds a sprite of an atlas in a pose to those of the scenario, and returns its number there. */
uint32_t add_sprite(struct art_loader *art, const struct atlas *atlas, uint32_t sprite,
                    uint32_t pose);

/* Sets a section's random choices apart. It goes by the name, or without one by the `place`. */
uint64_t section_salt(const struct section *section, size_t place);

/* Reports a key that does nothing without another. */
void require_beside(struct loader *loader, const struct section *section, const char *key,
                    const char *needed);

/* Cuts the `:WEIGHT` off each word that has one. */
struct lottery read_lottery(struct loader *loader, const struct entry *entry, token_list words);

/* From 0 to 1, or a percentage. In WEIGHT_ONE, which is the fallback. */
uint64_t read_fraction(struct loader *loader, const struct entry *entry);
uint32_t read_opacity(struct loader *loader, const struct entry *entry);

/* `X Y`, each of either sign. */
struct point read_offset(struct loader *loader, const struct entry *entry);

/* atlas.c. An atlas has no columns after an error, and where art is skipped. */
struct atlas *add_image_atlas(struct loader *loader, const struct entry *entry);

/* `ATLAS WORD...`, where `rest` says what the words are. NULL after an error. */
const struct atlas *read_atlas_words(struct loader *loader, const struct entry *entry,
                                     const char *rest, token_list *words);

bool atlas_has(const struct atlas *atlas, uint32_t sprite);
void hint_sprites(struct loader *loader, const struct atlas *atlas);

/* The number of a sprite. It is reported if an atlas with columns lacks it. */
uint32_t token_sprite(struct loader *loader, const struct atlas *atlas, struct token word);

void load_layers(struct art_loader *art);                                       /* layers.c */
uint32_t read_drawing_layer(struct art_loader *art, const struct entry *entry); /* or NO_LAYER */
void load_autotiles(struct art_loader *art);                                    /* autotile.c */
void load_paints(struct art_loader *art);                                       /* paint.c */
void load_properties(struct art_loader *art);                                   /* property.c */

#endif
