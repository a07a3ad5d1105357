/*
 * What the readers of layout files share. A reader fills each cell with the face that it looks
 * like, and lists the pieces; settle_pieces() then gives the cells of each piece its faces.
 */
#ifndef INLAY_FORMATS_READ_READERS_H
#define INLAY_FORMATS_READ_READERS_H

#include "base/names.h"
#include "formats/document.h"
#include "formats/read/read.h"
#include "scenario/art.h"

#define NO_FACE UINT32_MAX

struct listed_piece {
    uint32_t part, pose;
    int32_t x, y;
    struct source source;
    int32_t z;
};

struct layout_reader {
    const struct scenario *scenario;
    struct layout *layout; /* NULL for a sample */
    struct messages *messages;
    struct budget work; /* in cells */
    struct texts *files;
    struct arena arena;
    const char *path;    /* of the file in hand */
    uint32_t file_layer; /* the one layer that it holds, or NO_LAYER for all */
    bool has_layer[MAX_LAYERS];
    struct names parts;
    bool lists_pieces;
    LIST(struct listed_piece) pieces;
    struct leniency *leniency; /* NULL where what the rules lack is an error */
    bool takes_any_size;
};

/* Reads the files that a name stands for. The caller frees the reader's arena. */
bool run_reader(struct layout_reader *reader, const char *name);

/* After work on one cell. False, with an error, once the clock has stopped. */
static inline bool reader_goes_on(struct layout_reader *reader)
{
    return budget_allows(&reader->work, 1, reader->messages);
}

bool read_csv(struct layout_reader *reader);
bool read_txt(struct layout_reader *reader);
bool read_json(struct layout_reader *reader, struct document *document);
bool read_tiled(struct layout_reader *reader, struct document *document);

/* "3, 4", or "3, 4, 1" on a 3D map. */
struct map_text place_text(const struct layout_reader *reader, struct point at);

/* A lenient reader takes that size, and its map and its layout's faces are then new. */
bool check_storeys(const struct layout_reader *reader, size_t depth);
/* Of one storey. */
bool check_layout_size(const struct layout_reader *reader, size_t width, size_t height);

/* Whether all of the map past that size may be empty in this file: holes, or a higher layer. */
bool may_end_early(const struct layout_reader *reader, uint32_t storey, size_t width,
                   size_t height);

/* For a layout with too many rows, of which the one on that line is empty. Returns false. */
bool refuse_empty_row(const struct layout_reader *reader, uint32_t line, size_t height);

/* Of a lenient reader: starts the layout anew at that size. */
bool take_layout_size(const struct layout_reader *reader, size_t width, size_t height,
                      size_t depth);

/* For a cell whose tile the rules lack. False unless the reader is lenient. `name` may be NULL. */
bool leave_open(struct layout_reader *reader, uint32_t layer, uint32_t cell, const char *name);

/* Of a lenient reader: for each cell of a layer, whether it is open. */
bool *open_cells(const struct layout_reader *reader, uint32_t layer);

bool index_parts(struct layout_reader *reader);

/* After index_parts(): the part with that name, or BLANK. */
uint32_t find_part(const struct layout_reader *reader, const char *name);

/*
 * The layer that one of a file's `count` layers stands for, or NO_LAYER if it is of no concern.
 * False after an error.
 */
bool claim_layer(struct layout_reader *reader, const char *name, size_t count, uint32_t *layer);

/* The face with that index, BLANK for -1, or NO_FACE. */
uint32_t face_of_index(const struct scenario *scenario, int64_t index);

/*
 * A file numbers tiles as the rules did when it was written, but names them too. The legend hands
 * out the faces of each name in the order of their indices, so that it survives edits of the rules.
 */
struct legend {
    const uint32_t *faces; /* of the cells of the tile set */
    uint32_t *firsts;      /* for each key, its next place in `faces` plus 1, or 0 */
    uint32_t *nexts;       /* the same for each place */
};

enum legend_key { BY_PART, BY_ORIENTATION };

bool legend_init(struct legend *legend, struct layout_reader *reader, enum legend_key key);

/* NO_FACE once the key has no more. */
uint32_t legend_next(struct legend *legend, uint32_t key);

/* From a turn in degrees and a flip, each a member of a node that may be NULL. */
uint32_t read_pose(struct document *document, const struct lattice *lattice,
                   const json_t *turn_node, const char *turn_key, const json_t *flip_node,
                   const char *flip_key);

/* The part's orientation with that pose, or BLANK. */
uint32_t orientation_with_pose(const struct scenario *scenario, uint32_t part, uint32_t pose);

/* The face of a tile once flipped and turned by `pose`: the one with those edges, or NO_FACE. */
uint32_t face_in_pose(const struct scenario *scenario, uint32_t face, uint32_t pose);

/* Adds to the list. `piece.part` is found from `name`. */
bool list_piece(struct layout_reader *reader, const char *name, struct listed_piece piece);

/* False, with an error, if the rules have pieces and the file has no list of them. */
bool check_piece_list(const struct layout_reader *reader);

bool settle_pieces(struct layout_reader *reader);

#endif
