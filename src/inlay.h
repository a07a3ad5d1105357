/*
 * inlay: tile maps from rules. Link with `pkg-config --cflags --libs inlay`.
 *
 * The library never prints, never exits and has no global state. A context belongs to one thread
 * at a time; threads may share any other object while none of them changes it. What is made from
 * a scenario must be freed before it. Each inlay_*_free() accepts NULL.
 *
 * A function that returns an inlay_status leaves its errors and warnings in the context. Objects
 * that it does not hand out are set to NULL. Text and messages that belong to the context last
 * until the next such call. A pointer may be NULL only where a comment says so.
 *
 * Cells are numbered row by row, and then storey by storey: (z * height + y) * width + x.
 *
 * Later releases may add values to each enum and members to the end of each struct.
 */
#ifndef INLAY_H
#define INLAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef struct inlay_context inlay_context;   /* settings, and what the latest call had to say */
typedef struct inlay_scenario inlay_scenario; /* a loaded rule file */
typedef struct inlay_layout inlay_layout;     /* a map */
typedef struct inlay_contents inlay_contents; /* the art, things and areas of a map */
typedef struct inlay_report inlay_report;     /* a verdict and its reasons */
typedef struct inlay_sheet inlay_sheet;       /* the measures and small pictures of many maps */
typedef struct inlay_problem inlay_problem;   /* a bare exact-cover problem */

typedef enum inlay_status {
    INLAY_OK = 0,
    INLAY_IMPOSSIBLE = 1, /* proved: there is no layout, or no solution */
    INLAY_ERROR = 2,      /* bad input, a failed write or no memory: see the messages */
    INLAY_UNDECIDED = 3,  /* a limit was reached, or the callback cancelled */
    INLAY_BROKEN = 4      /* the layout that was checked breaks a rule */
} inlay_status;

/* Such as "1.2.0". */
const char *inlay_version(void);

/* While this number stays, the same rules and seed give the same layout on every machine. */
uint32_t inlay_generator(void);

/* The one of `count` known words that `word` is probably a slip for, or NULL. */
const char *inlay_nearest_word(const char *word, const char *const *known, size_t count);

/* ---- Contexts ---- */

/* Both give NULL when memory runs out. A copy has the settings, callbacks and files read. */
inlay_context *inlay_context_new(void);
inlay_context *inlay_context_copy(const inlay_context *context);
void inlay_context_free(inlay_context *context);

/* Each option is 0 in a new context, and the comment says what 0 means. */
typedef enum inlay_option {
    INLAY_THREADS = 0,     /* all processors. Never changes a result */
    INLAY_ENGINE = 1,      /* an inlay_engine: automatic. Never changes a result */
    INLAY_TIMEOUT_MS = 2,  /* for each search: none */
    INLAY_MAX_NODES = 3,   /* for each search: none */
    INLAY_COUNT_LIMIT = 4, /* where a count stops: nowhere */
    INLAY_SHARDS = 5,      /* how many parts a count has: one */
    INLAY_SHARD = 6,       /* which of them to count: the first */
    INLAY_SCALE = 7,       /* how often pictures repeat each pixel: once */
    INLAY_TILE_WIDTH = 8,  /* in pictures: as the scenario says */
    INLAY_TILE_HEIGHT = 9,
    INLAY_FORCE = 10,       /* 1 lets inlay_import() and inlay_init() replace a rule file */
    INLAY_DEADLINE_MS = 11, /* from now, for all later searches, loads and writes together: none */
    /* For import. Where only one of a width and a height is set, it is both. */
    INLAY_WINDOW_WIDTH = 12, /* the `size` of the [sample]: as suits the sample */
    INLAY_WINDOW_HEIGHT = 13,
    INLAY_SCREENSHOT_TILE_WIDTH = 14, /* the pixels of one cell of a picture: one */
    INLAY_SCREENSHOT_TILE_HEIGHT = 15,
    INLAY_PAIRS = 16,       /* 1 learns the pairs of a Tiled map, not its windows */
    INLAY_WITHOUT_ART = 17, /* 1 loads rules without their art. Never changes a layout */
    INLAY_PLAN = 18,        /* z + 1 makes pictures a plan of storey z; 0 shows all */
    INLAY_SPRITES = 19      /* 1 makes inlay_write_tileset() draw the numbers of sprites */
} inlay_option;

typedef enum inlay_engine {
    INLAY_ENGINE_AUTO = 0,
    INLAY_ENGINE_LINKS = 1,
    INLAY_ENGINE_BITS = 2
} inlay_engine;

inlay_status inlay_set_option(inlay_context *context, inlay_option option, uint64_t value);

/* How many threads a search of this context would use at most. */
uint32_t inlay_threads(const inlay_context *context);

/*
 * Called many times a second during long work, on the thread that called the library. `done` is
 * from 0 to 1, or negative when unknown. Returning false cancels the work: a search then gives
 * INLAY_UNDECIDED, and any other call INLAY_ERROR. It must not use the context. Setting NULL takes
 * a callback away, here and below.
 */
typedef bool inlay_progress(void *data, const char *stage, double done);
void inlay_set_progress(inlay_context *context, inlay_progress *callback, void *data);

/*
 * Called with a line of text, without a newline, for each step of a search, on the thread that
 * called the library. `seconds` count from the start of the call. The lines are for people, and may
 * change with any release. It must not use the context.
 */
typedef void inlay_trace(void *data, double seconds, const char *line);
void inlay_set_trace(inlay_context *context, inlay_trace *callback, void *data);

/*
 * Supplies every file that later calls read, in place of the disk; only inlay_init() and
 * inlay_list_templates() still read the disk. It gives false for no such file, and may be asked
 * several times for one. The bytes must last until it is called again, or the library returns.
 * Paths have `/` between folders, and no `./` or `name/../`. It runs on the thread that called the
 * library, and must not use the context.
 */
typedef bool inlay_file_reader(void *data, const char *path, const void **bytes, size_t *size);
void inlay_set_file_reader(inlay_context *context, inlay_file_reader *callback, void *data);

/*
 * Likewise, gets each file that later calls write, whole, when it would be put in place. The bytes
 * last until it returns, and a NUL follows them. Returning false makes the write fail.
 */
typedef bool inlay_file_writer(void *data, const char *path, const void *bytes, size_t size);
void inlay_set_file_writer(inlay_context *context, inlay_file_writer *callback, void *data);

/*
 * Called with each path that later calls look for or read, before they do so, and even if they then
 * fail. An editor learns from it which files to watch. It must not use the context.
 */
typedef void inlay_file_watcher(void *data, const char *path);
void inlay_set_file_watcher(inlay_context *context, inlay_file_watcher *callback, void *data);

/* Both apply to each later load. A setting is "SECTION.KEY=VALUE", such as "map.size=64x64". */
inlay_status inlay_add_include_folder(inlay_context *context, const char *folder);
inlay_status inlay_override(inlay_context *context, const char *setting);

/* None of its texts holds a control character, but for the newlines of `formatted`. */
typedef struct inlay_message {
    bool is_error;         /* else a warning */
    const char *formatted; /* all of the below as whole lines, for a terminal */
    const char *text;
    const char *file;             /* or NULL */
    uint32_t line;                /* or 0 */
    const char *line_text, *hint; /* each may be NULL */
} inlay_message;

/* The messages of the latest call, from 0; NULL past the last. */
const inlay_message *inlay_message_at(const inlay_context *context, size_t number);

typedef struct inlay_stats {
    const char *engine;     /* "links", "bits", "links and bits" or "none" */
    const char *stopped_by; /* such as "the time limit" if it ended undecided, else NULL */
    uint64_t nodes, updates, restarts, repairs, attempts;
    double seconds;
} inlay_stats;

/* What the latest search cost. */
const inlay_stats *inlay_latest_stats(const inlay_context *context);

/* ---- Scenarios ---- */

inlay_status inlay_load_file(inlay_context *context, const char *path, inlay_scenario **scenario);

/* `name` stands for the file in messages, and the paths in the text are relative to it. */
inlay_status inlay_load_text(inlay_context *context, const char *name, const char *text,
                             size_t length, inlay_scenario **scenario);
void inlay_scenario_free(inlay_scenario *scenario);

int32_t inlay_width(const inlay_scenario *scenario);
int32_t inlay_height(const inlay_scenario *scenario);
int32_t inlay_depth(const inlay_scenario *scenario);      /* in storeys: 1 on a flat map */
int32_t inlay_tile_width(const inlay_scenario *scenario); /* in pixels */
int32_t inlay_tile_height(const inlay_scenario *scenario);
uint64_t inlay_default_seed(const inlay_scenario *scenario);

/* From 0, the lowest; NULL past the highest. */
const char *inlay_layer_name(const inlay_scenario *scenario, uint32_t layer);

/*
 * Some chunks of a world without end, each of the size of the scenario's map, as a scenario whose
 * map is all of them. inlay_generate() then gives each chunk the same cells in any range. Its
 * layouts are checked, read and written like others, and {x} and {y} in a name are a chunk's place.
 * It cannot be counted, refuted, compiled, redone or repaired, and its rules cannot be viewed.
 */
inlay_status inlay_chunks(inlay_context *context, const inlay_scenario *scenario, int32_t x,
                          int32_t y, int32_t columns, int32_t rows, inlay_scenario **chunks);

/* ---- Searching ---- */

/*
 * Each gives INLAY_OK and a layout that keeps every rule, INLAY_IMPOSSIBLE, INLAY_UNDECIDED or
 * INLAY_ERROR, and a report with all but the last. `layout` and `report` may be NULL.
 *
 * inlay_refute() puts the proofs first, and takes any layout, however it looks. inlay_redo() keeps
 * each placement of `from` that does not touch a list of regions and layers: "west !ground".
 */
inlay_status inlay_generate(inlay_context *context, const inlay_scenario *scenario, uint64_t seed,
                            inlay_layout **layout, inlay_report **report);
inlay_status inlay_refute(inlay_context *context, const inlay_scenario *scenario, uint64_t seed,
                          inlay_layout **layout, inlay_report **report);
inlay_status inlay_redo(inlay_context *context, const inlay_layout *from, const char *regions,
                        uint64_t seed, inlay_layout **layout, inlay_report **report);

/*
 * Likewise, a layout that differs from `from` in few cells, and has its seed. The regions and
 * layers of the list `keep` do not change, nor do the cells in which `from` differs from `was`;
 * each may be NULL. Uncovered cells of the lowest layer are drawn anew. `seed` picks one of many
 * repairs.
 */
inlay_status inlay_repair(inlay_context *context, const inlay_layout *from, const inlay_layout *was,
                          const char *keep, uint64_t seed, inlay_layout **layout,
                          inlay_report **report);

/*
 * inlay_redo() and inlay_repair() with cells in place of a list: a flag for each cell of the lowest
 * layer, then of the next, and so on. `count` must be that many.
 */
inlay_status inlay_redo_cells(inlay_context *context, const inlay_layout *from, const bool *redo,
                              size_t count, uint64_t seed, inlay_layout **layout,
                              inlay_report **report);
inlay_status inlay_repair_cells(inlay_context *context, const inlay_layout *from, const bool *keep,
                                size_t count, uint64_t seed, inlay_layout **layout,
                                inlay_report **report);

/* INLAY_OK for 0 layouts too. With INLAY_UNDECIDED, `count` is how many had been found. */
inlay_status inlay_count(inlay_context *context, const inlay_scenario *scenario, uint64_t *count);

/*
 * With a layout of the scenario: INLAY_OK, INLAY_BROKEN, or INLAY_UNDECIDED for a quest past its
 * limits. With NULL: INLAY_OK, and a warning for each flaw of the tile set. `report` may be NULL.
 */
inlay_status inlay_check(inlay_context *context, const inlay_scenario *scenario,
                         const inlay_layout *layout, inlay_report **report);

/* ---- Layouts ---- */

/* Reads .json, .csv, .txt, .tmx, .tmj or .ldtk; with {layer} in the name, a file for each layer. */
inlay_status inlay_read_layout(inlay_context *context, const inlay_scenario *scenario,
                               const char *name, inlay_layout **layout);

/*
 * For inlay_repair(): a layout of any size and of earlier rules, with its top left cell at x, y.
 * What it does not say, or says in tiles that the rules lack, is left uncovered.
 */
inlay_status inlay_read_old_layout(inlay_context *context, const inlay_scenario *scenario,
                                   const char *name, int32_t x, int32_t y, inlay_layout **layout);
void inlay_layout_free(inlay_layout *layout);

typedef struct inlay_tile {
    int32_t index;
    const char *name;        /* of the tile, or of the piece whose own look this is */
    const char *const *tags; /* ends with NULL */
    uint32_t glyph;          /* a code point */
    int32_t turn;            /* degrees clockwise, after the flip */
    bool flip;
    uint32_t layer;
    bool is_piece; /* it is a piece's own look, which only inlay_place_piece() puts on a map */
} inlay_tile;

/* A tile for each index that the rules use, in rising order: from 0, and NULL past the last. */
const inlay_tile *inlay_listed_tile_at(const inlay_scenario *scenario, size_t number);

/* NULL for a hole, an uncovered cell, and a place outside the map. */
const inlay_tile *inlay_tile_at(const inlay_layout *layout, uint32_t layer, int32_t x, int32_t y);
const inlay_tile *inlay_tile_at_3d(const inlay_layout *layout, uint32_t layer, int32_t x, int32_t y,
                                   int32_t z);

/* The index of each cell of a layer, or -1 for no tile. `count` is width * height * depth. */
inlay_status inlay_copy_indices(inlay_context *context, const inlay_layout *layout, uint32_t layer,
                                int32_t *indices, size_t count);

/* It picks the variants of the art and the values of properties, and fills in {seed}. */
uint64_t inlay_seed(const inlay_layout *layout);

typedef struct inlay_piece {
    const char *name;
    const char *const *tags; /* ends with NULL */
    uint32_t layer;
    int32_t x, y, width, height; /* the box round its cells, once turned */
    int32_t turn;
    bool flip;
    int32_t z, depth; /* its lowest storey, and how many it spans */
} inlay_piece;

/* The placed pieces, from 0; NULL past the last. */
const inlay_piece *inlay_piece_at(const inlay_layout *layout, size_t number);

/* The topmost glyph of each cell, a line for each row. The text belongs to the context. */
inlay_status inlay_layout_text(inlay_context *context, const inlay_layout *layout,
                               const char **text);

/* ---- Changing a layout ---- */

/* One with no cell covered, and the scenario's seed; or a copy. */
inlay_status inlay_layout_new(inlay_context *context, const inlay_scenario *scenario,
                              inlay_layout **layout);
inlay_status inlay_layout_copy(inlay_context *context, const inlay_layout *from,
                               inlay_layout **layout);

void inlay_set_seed(inlay_layout *layout, uint64_t seed);

/*
 * These heed no rule: inlay_check() does. After an error nothing has changed, and after a change
 * what inlay_piece_at() gave is void. The index -1 uncovers a cell. A cell that has its index
 * already stays as it is. A piece that loses a cell is gone, but for the tiles that it showed.
 */
inlay_status inlay_set_tile(inlay_context *context, inlay_layout *layout, uint32_t layer, int32_t x,
                            int32_t y, int32_t index);
inlay_status inlay_set_indices(inlay_context *context, inlay_layout *layout, uint32_t layer,
                               const int32_t *indices, size_t count);
inlay_status inlay_place_piece(inlay_context *context, inlay_layout *layout, const char *name,
                               int32_t x, int32_t y, int32_t turn, bool flip);

/* The same in any storey. A call that has no z means storey 0. */
inlay_status inlay_set_tile_3d(inlay_context *context, inlay_layout *layout, uint32_t layer,
                               int32_t x, int32_t y, int32_t z, int32_t index);
inlay_status inlay_place_piece_3d(inlay_context *context, inlay_layout *layout, const char *name,
                                  int32_t x, int32_t y, int32_t z, int32_t turn, bool flip);

/* ---- Art, things and areas ---- */

/*
 * The pixels of a layout's .png: red, green, blue and alpha, not premultiplied. `rgba` has `size`
 * bytes, with `stride` from one row to the next. It heeds INLAY_SCALE, INLAY_PLAN and the tile
 * size.
 */
inlay_status inlay_copy_pixels(inlay_context *context, const inlay_layout *layout, uint8_t *rgba,
                               size_t stride, size_t size);

/* How many pixels that picture has. */
inlay_status inlay_picture_size(inlay_context *context, const inlay_scenario *scenario,
                                int32_t *width, int32_t *height);

/*
 * The corners of a cell in that picture, or of its floor: x and y in turn, clockwise from where its
 * first side starts. Returns 4 or 6, or 0 for a cell that the picture lacks.
 */
size_t inlay_cell_outline(const inlay_context *context, const inlay_scenario *scenario, int32_t x,
                          int32_t y, int32_t z, int32_t points[12]);

typedef struct inlay_sprite {
    int32_t x, y, width, height; /* where it is drawn, in pixels from its cell's box */
    int32_t index;               /* of the tile whose own look it is, or -1 */
    const char *atlas;           /* the name of its [atlas]; NULL if it is from none */
    uint32_t cell;               /* of that atlas, which is flipped and then turned */
    int32_t turn;
    bool flip;
} inlay_sprite;

/* Each sprite that a layout can show. Number 0 is nothing. NULL past the last. */
const inlay_sprite *inlay_sprite_at(const inlay_scenario *scenario, size_t number);

/* Its width times height pixels, already turned. They are laid out as above. */
inlay_status inlay_copy_sprite(inlay_context *context, const inlay_scenario *scenario,
                               size_t number, uint8_t *rgba, size_t stride, size_t size);

/*
 * The contents are a copy: the layout may change, or be freed. What the functions below give from
 * them lasts until they are freed, and each list gives NULL past its last.
 */
inlay_status inlay_list_contents(inlay_context *context, const inlay_layout *layout,
                                 inlay_contents **contents);
void inlay_contents_free(inlay_contents *contents);

typedef struct inlay_plane {
    const char *name;
    const uint32_t *sprites; /* a sprite's number for each cell */
    int32_t x, y;            /* by how many pixels it is shifted */
    double opacity;          /* from 0 to 1 */
    bool is_visible;
} inlay_plane;

/* Lowest first. Drawing each visible one in reading order gives the layout's picture. */
const inlay_plane *inlay_plane_at(const inlay_contents *contents, size_t number);

/* A tile or piece that has a property, or lies on a layer of objects. */
typedef struct inlay_thing {
    const char *name;
    const char *const *tags; /* ends with NULL */
    uint32_t layer;
    int32_t x, y, width, height; /* in cells */
    int32_t turn;
    bool flip;
    int32_t z, depth;
} inlay_thing;

const inlay_thing *inlay_thing_at(const inlay_contents *contents, size_t number);

typedef enum inlay_type {
    INLAY_WHOLE = 0,
    INLAY_DECIMAL = 1,
    INLAY_BOOLEAN = 2,
    INLAY_TEXT = 3
} inlay_type;

typedef struct inlay_property {
    const char *name;
    inlay_type type;
    double number;    /* 0 or 1 for a boolean, and 0 for text */
    const char *text; /* NULL but for text */
} inlay_property;

/*
 * `thing` is a pointer that inlay_thing_at() gave, and not a copy. NULL where it has no such
 * property. Letter case matters in the name.
 */
const inlay_property *inlay_property_at(const inlay_thing *thing, size_t number);
const inlay_property *inlay_property_named(const inlay_thing *thing, const char *name);

typedef struct inlay_area {
    const char *name; /* of its [area] */
    size_t number;    /* for inlay_area_at() */
    int32_t x, y, width, height;
    uint32_t cells;
    int32_t z, depth;
} inlay_area;

const inlay_area *inlay_area_at(const inlay_contents *contents, size_t number);

/* The area of that name over a cell, or NULL. For a NULL name, the first over that cell. */
const inlay_area *inlay_area_of_cell(const inlay_contents *contents, const char *name, int32_t x,
                                     int32_t y);
const inlay_area *inlay_area_of_cell_3d(const inlay_contents *contents, const char *name, int32_t x,
                                        int32_t y, int32_t z);

/* ---- Rules ---- */

typedef struct inlay_rule {
    const char *section; /* "count towers" */
    const char *file;    /* or NULL */
    uint32_t line;
} inlay_rule;

/* In the order of the file, from 0; NULL past the last. */
const inlay_rule *inlay_rule_at(const inlay_scenario *scenario, size_t number);

typedef enum inlay_role {
    INLAY_IN_REGION = 1, /* where the rule applies, unless that is everywhere */
    INLAY_SUBJECT = 2,   /* its `of`, `from` or `join` */
    INLAY_OBJECT = 4,    /* its `to`; and what a quest visits, picks up and opens */
    INLAY_WALKABLE = 8,  /* its `through` */
    INLAY_IN_AREA = 16   /* the areas of an [area], and what a [count] is `per` */
} inlay_role;

typedef struct inlay_rule_view {
    const uint8_t *roles;  /* for each cell, a sum of roles */
    const uint32_t *steps; /* two cells for each move of the shortest walks, or of a winning play */
    size_t step_count;
} inlay_rule_view;

/* What a rule speaks of; for a NULL layout, only its region. The view belongs to the context. */
inlay_status inlay_view_rule(inlay_context *context, const inlay_scenario *scenario,
                             const inlay_layout *layout, size_t number,
                             const inlay_rule_view **view);

/* ---- Reports ---- */

/* Whole lines. The text is empty where a check found nothing broken. */
const char *inlay_report_text(const inlay_report *report);
const char *inlay_report_json(const inlay_report *report);

/* How many cells inlay_repair() changed, not counting those that it drew anew. */
uint32_t inlay_changed_cells(const inlay_report *report);

/* Whether a conflict lies at a cell, or a repair changed it or drew it anew. */
bool inlay_is_marked(const inlay_report *report, size_t cell);

/* A rule of a conflict, one that undecided attempts left broken, or a fault that a check found. */
typedef struct inlay_finding {
    const char *section; /* "count towers"; where no section is at fault, such as "edges" */
    const char *file;    /* or NULL */
    uint32_t line;
    const char *text;  /* what is wrong with a checked layout, else NULL */
    int32_t x, y;      /* the cell of a fault, else -1 */
    uint32_t layer;    /* of that cell */
    uint32_t attempts; /* how many undecided attempts broke it */
    int32_t z;         /* the storey of the cell */
} inlay_finding;

/* From 0; NULL past the last. */
const inlay_finding *inlay_finding_at(const inlay_report *report, size_t number);
void inlay_report_free(inlay_report *report);

/*
 * Where a search gave no layout, looks for small changes to the rules that give one with its seed.
 * The report's text then goes on with them, its JSON has them, and an undecided report's findings
 * are only rules whose removal helps. It is a search of its own, and loads included files again.
 * INLAY_OK whether it finds any or not, and also when it is stopped or cancelled. It looks only
 * once for each report, and leaves a report of any other kind as it is. It changes no stats, and
 * tells no file watcher.
 */
inlay_status inlay_find_fixes(inlay_context *context, inlay_report *report);

typedef struct inlay_fix {
    const char *const *settings; /* for inlay_override(); ends with NULL */
    const char *text;
    bool is_least; /* it is proved that no smaller change of its kind has a layout */
} inlay_fix;

/* The best first; NULL past the last. */
const inlay_fix *inlay_fix_at(const inlay_report *report, size_t number);

/* ---- Writing ---- */

/*
 * A file appears whole or not at all, and never replaces one that the context or the scenario has
 * read. Between inlay_begin_writes() and inlay_end_writes() files are held back. They are put in
 * place together if `keep` is true and none has failed, and are dropped otherwise.
 */
void inlay_begin_writes(inlay_context *context);
inlay_status inlay_end_writes(inlay_context *context, bool keep);

typedef enum inlay_format {
    INLAY_BY_ENDING = 0, /* .png, .csv, .json, .txt, .tmx, .tmj, .lua, .ldtk or .vox */
    INLAY_INDEX_PNG = 1  /* a 16-bit grey pixel for each cell */
} inlay_format;

/*
 * Fills in {seed}, {seed:03} and {layer}. Where the layout came from a Tiled map that is still
 * there, a Tiled map keeps the layers and objects of that one which the rules do not know.
 */
inlay_status inlay_write_layout(inlay_context *context, const inlay_layout *layout,
                                inlay_format format, const char *name);

/* Finds, before any search, what inlay_write_layout() would refuse for one of these seeds. */
inlay_status inlay_check_output(inlay_context *context, const inlay_scenario *scenario,
                                inlay_format format, const char *name, uint64_t first_seed,
                                uint64_t last_seed);

/* The same for any other file: a missing folder, or the name of an input. */
inlay_status inlay_check_file(inlay_context *context, const char *path);

/* A PNG whose cell i is index i. With INLAY_SPRITES: of each [atlas], with its sprites numbered. */
inlay_status inlay_write_tileset(inlay_context *context, const inlay_scenario *scenario,
                                 const char *path);

/*
 * A PNG with the cells at fault marked. Where inlay_check() found none, it shows the areas and a
 * play that wins each quest. After a repair it marks what changed. Fills in {seed}.
 */
inlay_status inlay_write_picture(inlay_context *context, const inlay_report *report,
                                 const char *name);

/*
 * The proof of a conflict, as clauses (.cnf) or weights (.txt). Where the proof has no such form,
 * nothing is written: the result is INLAY_OK with a warning.
 */
inlay_status inlay_write_certificate(inlay_context *context, const inlay_report *report,
                                     const char *path);

/*
 * The files that were asked for in the latest group of writes, with their names filled in; NULL
 * past the last. They last until the next group begins.
 */
const char *inlay_written_at(const inlay_context *context, size_t number);

/* For Make and Ninja: each file that the context has read, as a prerequisite of each target. */
inlay_status inlay_write_depfile(inlay_context *context, const char *path,
                                 const char *const *targets, size_t target_count);

/* ---- Choosing among maps ---- */

/* The section of each named [count], [path], [area] and [quest], from 0; NULL past the last. */
const char *inlay_measure_name(const inlay_scenario *scenario, size_t number);

/* The number of a section such as "path long-way", or an error that says why it has none. */
inlay_status inlay_find_measure(inlay_context *context, const inlay_scenario *scenario,
                                const char *section, size_t *number);

/* A number of things or areas, or a length. The least of several, and -1 where there is none. */
inlay_status inlay_measure(inlay_context *context, const inlay_layout *layout, size_t number,
                           int64_t *value);

/* It has a place for each seed: at most 10,000 with pictures, and else 1,000,000. */
inlay_status inlay_sheet_new(inlay_context *context, const inlay_scenario *scenario,
                             uint64_t first_seed, uint64_t last_seed, bool has_pictures,
                             inlay_sheet **sheet);
void inlay_sheet_free(inlay_sheet *sheet);

/* The layout is not kept. Threads may add layouts of different seeds at once. */
inlay_status inlay_sheet_add(inlay_context *context, inlay_sheet *sheet,
                             const inlay_layout *layout);

/* A PNG, with a frame round the map of `chosen_seed` unless that is NULL; and a CSV table. */
inlay_status inlay_write_sheet(inlay_context *context, const inlay_sheet *sheet,
                               const uint64_t *chosen_seed, const char *path);
inlay_status inlay_write_measures(inlay_context *context, const inlay_sheet *sheet,
                                  const char *path);

/* ---- Starting a rule file ---- */

/*
 * From a Tiled tile set or map, WaveFunctionCollapse XML, a PNG, a .vox or a text level. `wangset`
 * and `subset` may be NULL. Files that the rules need, such as an atlas, are written beside them.
 */
inlay_status inlay_import(inlay_context *context, const char *path, const char *wangset,
                          const char *subset, const char *rules);

/* The same from several text levels, pictures or .vox files, which make one [sample]. */
inlay_status inlay_import_samples(inlay_context *context, const char *const *paths, size_t count,
                                  const char *rules);

/* A line for each template: its name and what it is. The text belongs to the context. */
inlay_status inlay_list_templates(inlay_context *context, const char **text);

/* Copies a template to `rules`, and beside it each file that it needs and that is not there. */
inlay_status inlay_init(inlay_context *context, const char *template_name, const char *rules);

/* ---- Exact cover ---- */

/* The size of a scenario's matrix, in words. The text belongs to the context. */
inlay_status inlay_describe_matrix(inlay_context *context, const inlay_scenario *scenario,
                                   const char **text);

/* A .dlx or .cnf file that has as many solutions as the scenario has layouts. */
inlay_status inlay_write_matrix(inlay_context *context, const inlay_scenario *scenario,
                                const char *path);

/* Reads Knuth's text format; from standard input if `path` is NULL. */
inlay_status inlay_read_problem(inlay_context *context, const char *path, inlay_problem **problem);
void inlay_problem_free(inlay_problem *problem);

/* As inlay_count(). */
inlay_status inlay_count_solutions(inlay_context *context, const inlay_problem *problem,
                                   uint64_t *count);

/* Gets the rows of a solution, in the order of the file. Returning false ends the search. */
typedef bool inlay_solution(void *data, const char *const *rows, size_t row_count);

/* Calls back for each solution: in a random order if `seed` is not NULL. */
inlay_status inlay_solve(inlay_context *context, const inlay_problem *problem, const uint64_t *seed,
                         inlay_solution *callback, void *data);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
