/*
 * The state of one load, with its memory and its errors.
 *
 * An error does not end a load: the value at fault gets a harmless stand-in, so that one run finds
 * them all. Running out of memory, of time or past a limit does, by a jump back to loader_run().
 * All that a load allocates belongs to the loader, so nothing leaks, and no allocation here returns
 * NULL.
 */
#ifndef INLAY_LOAD_LOADER_H
#define INLAY_LOAD_LOADER_H

#include <setjmp.h>

#include "base/texts.h"
#include "io/csv.h"
#include "io/png.h"
#include "load/limits.h"
#include "load/load.h"
#include "load/names.h"

typedef LIST(uint32_t) number_list;
typedef LIST(struct section *) section_list;

struct loader {
    const struct load_request *request;
    struct scenario *scenario;
    struct arena *arena;  /* for what the scenario keeps */
    struct arena scratch; /* for the rest */
    struct messages *messages;
    jmp_buf halt;
    struct budget work; /* in bytes that are made or read, roughly */
    size_t rule_bytes, rule_lines, table_bytes, pixels, include_count; /* spent so far */
    bool incomplete;   /* some text could not be read, so an unknown name may be no mistake */
    bool lacks_glyphs; /* the same for an unknown glyph */

    LIST(const char *) files;
    LIST(struct image) images;
    struct names file_numbers, image_numbers, included;
    section_list sections;
    struct names titles; /* of sections that can be overridden, with their places in `sections` */

    bool skips_art; /* no image of art is opened, so no atlas has a size */
    bool has_size;  /* false after an error, when the map is a stand-in */
    struct area whole_map;
    uint64_t *canvas;   /* see map/cells.h */
    struct box touched; /* the canvas is blank outside it */
    struct names layers, regions, atlas_names, label_numbers;
    struct names glyphs;   /* with the part that has each */
    struct atlas *atlases; /* with room for the image of each part */
    LIST(struct label) labels;
    LIST(struct orientation) orientations;
    LIST(struct face) faces;
    struct part *parts;
    struct part_draft *drafts; /* one for each part */

    struct names things;       /* names of tiles, pieces and tags, with their places in `members` */
    LIST(number_list) members; /* the parts that each selects */
    struct names selector_texts;
    LIST(struct selector) selectors;
    struct names area_names, move_names, lock_names; /* with their places in the next three */
    struct area_class *area_classes;
    struct move_table *moves; /* the poses of each */
    struct lock *locks;
    LIST(struct constraint) lowered; /* from the rule being loaded */
    struct csv table;                /* of the latest sketch or sample that has one */
    struct texts sample_files;       /* Tiled maps, and their tile sets */
};

typedef void load_step(struct loader *loader, void *data);

/* Runs a step and frees the scratch arena. False if there was an error. */
bool loader_run(struct loader *loader, load_step *step, void *data);

/* Ends the load. An error must have been added. */
_Noreturn void loader_halt(struct loader *loader);

/* Ends the load if `amount` of `what` is more than `limit`. */
void loader_limit(struct loader *loader, struct source source, const char *what, uint64_t amount,
                  uint64_t limit);

/* Ends the load if the clock has stopped. Each allocation and each charge calls it too. */
void loader_work(struct loader *loader, uint64_t bytes);

/* Counts a table against MAX_TABLE_BYTES, before it is made. */
void loader_charge(struct loader *loader, struct source source, uint64_t bytes);

/* Returns the result of an allocation, or ends the load if it is NULL. */
void *loader_need(struct loader *loader, void *memory);

#define KEEP_NEW(loader, type, count)                                                              \
    ((type *)loader_need(loader, ARENA_NEW((loader)->arena, type, count)))
#define SCRATCH_NEW(loader, type, count)                                                           \
    ((type *)loader_need(loader, ARENA_NEW(&(loader)->scratch, type, count)))

char *keep_text(struct loader *loader, const char *text);
char *scratch_text(struct loader *loader, const char *text, size_t length);
char *scratch_character(struct loader *loader, uint32_t character);
char *scratch_join(struct loader *loader, const char *first, const char *between, const char *last);

/* A LIST in the scratch arena. It is never freed; KEEP_LIST copies it for the scenario. */
void scratch_grow(struct loader *loader, void *array_pointer, size_t *capacity, size_t size);

#define SCRATCH_PUSH(loader, list, ...)                                                            \
    ((list).count < (list).capacity                                                                \
         ? (void)0                                                                                 \
         : scratch_grow(loader, &(list).at, &(list).capacity, sizeof *(list).at),                  \
     (void)((list).at[(list).count++] = (__VA_ARGS__)))
#define KEEP_LIST(loader, list)                                                                    \
    loader_need(loader, arena_copy((loader)->arena, (list).at, (list).count, sizeof *(list).at))

#define LOAD_ERROR(loader, ...) messages_error((loader)->messages, __VA_ARGS__)
#define LOAD_HINT(loader, ...) messages_hint((loader)->messages, __VA_ARGS__)

#endif
