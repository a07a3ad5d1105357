/* The layers of a Tiled map that are only art: whether they were painted on, and with which tiles.
 */
#include <stdlib.h>
#include <string.h>

#include "formats/read/tiled_reader.h"
#include "formats/tiled/flags.h"

/* Where the rules may draw a sprite. */
struct clue {
    struct named_sprite sprite; /* with "" for an atlas, it is a cell whose own art is left empty */
    const struct selector *on;  /* NULL for anywhere, or for a variant */
    uint32_t variant_of;        /* a face, or BLANK */
    bool tells;                 /* it stands in for the art of a tile */
};

typedef LIST(struct clue) clue_list;

static int by_sprite(const struct named_sprite *a, const struct named_sprite *b)
{
    return a->number == b->number ? strcmp(a->atlas, b->atlas) : a->number < b->number ? -1 : 1;
}

static int by_clue(const void *a, const void *b)
{
    return by_sprite(&((const struct clue *)a)->sprite, &((const struct clue *)b)->sprite);
}

static void add_clue(struct tiled_reader *map, clue_list *clues, uint32_t sprite, struct clue clue)
{
    const struct art *art = sprite == BLANK ? NULL : sprite_art(map->scenario, sprite);
    clue.sprite = (struct named_sprite){art ? art->atlas->name : "", art ? art->sprite : 0};
    map->reader->arena.failed |= !LIST_PUSH(*clues, clue);
}

static void add_autotile(struct tiled_reader *map, clue_list *clues,
                         const struct autotile *autotile)
{
    const struct clue clue = {.on = autotile->is_dual ? NULL : &autotile->of,
                              .tells = !autotile->is_dual};
    if (autotile->is_dual)
        add_clue(map, clues, BLANK, (struct clue){.on = &autotile->of});
    for (uint32_t n = 0; n < NEIGHBOURHOODS; n++)
        for (uint32_t c = 0; c < autotile->choices[n].lottery.count; c++)
            add_clue(map, clues, autotile->choices[n].first + c, clue);
}

/* Paint that lies over a tile or under it says nothing of that tile. */
static void add_stamp(struct tiled_reader *map, clue_list *clues, const struct paint *paint,
                      const struct posed_paint *pose, const struct stamp *stamp)
{
    const bool replaces = paint->stacking == STACK_INSTEAD;
    const bool is_apart = paint->opacity != FULL_OPACITY || pose->offset.x || pose->offset.y;
    for (uint32_t s = 0; s < stamp->count; s++) {
        const struct stamp_cell *at = &stamp->cells[s];
        struct clue clue = {0};
        for (uint32_t c = 0; replaces && c < pose->pattern.cell_count; c++)
            if (pose->pattern.cells[c].x == at->x && pose->pattern.cells[c].y == at->y)
                clue.on = pose->pattern.cells[c].selector;
        if (replaces && is_apart)
            add_clue(map, clues, BLANK, clue);
        clue.tells = replaces;
        if (replaces || at->sprite != BLANK)
            add_clue(map, clues, at->sprite, clue);
    }
}

bool find_clues(struct tiled_reader *map)
{
    const struct art_rules *art = map->scenario->art;
    clue_list clues = {0};
    for (uint32_t f = 1; art->variants && f < map->scenario->face_count; f++)
        for (uint32_t v = 0; v < art->variants[f].lottery.count; v++)
            add_clue(map, &clues, art->variants[f].first + v,
                     (struct clue){.variant_of = f, .tells = true});
    for (uint32_t a = 0; a < art->autotile_count; a++)
        add_autotile(map, &clues, &art->autotiles[a]);
    for (uint32_t n = 0; n < art->paint_count; n++) {
        const struct paint *paint = &art->paints[n];
        for (uint32_t p = 0; p < paint->pose_count; p++)
            for (uint32_t s = 0; s < paint->lottery.count; s++)
                add_stamp(map, &clues, paint, &paint->poses[p], &paint->poses[p].stamps[s]);
    }
    if (clues.count > 0)
        qsort(clues.at, clues.count, sizeof *clues.at, by_clue);
    map->clues = arena_copy(&map->reader->arena, clues.at, clues.count, sizeof *clues.at);
    map->clue_count = clues.count;
    free(clues.at);
    return !map->reader->arena.failed || messages_no_memory(map->reader->messages);
}

/* The clues of a gid's sprite are those from `*first` up to the place that it returns. */
static size_t clues_of(const struct tiled_reader *map, uint32_t gid, size_t *first)
{
    const struct named_sprite sprite = sprite_of_gid(map, gid);
    size_t end = sprite.atlas ? map->clue_count : 0;
    for (*first = 0; *first < end;) {
        const size_t middle = *first + (end - *first) / 2;
        if (by_sprite(&map->clues[middle].sprite, &sprite) < 0)
            *first = middle + 1;
        else
            end = middle;
    }
    while (sprite.atlas && end < map->clue_count &&
           by_sprite(&map->clues[end].sprite, &sprite) == 0)
        end++;
    return end;
}

static uint32_t first_face_of(const struct scenario *scenario, uint32_t part)
{
    return scenario->orientations[scenario->parts[part].first_orientation].first_face;
}

static uint32_t face_of_clue(const struct scenario *scenario, const struct clue *clue)
{
    for (uint32_t part = 1; clue->on && part < scenario->part_count; part++)
        if (selector_has(clue->on, part) && !scenario->parts[part].is_piece)
            return first_face_of(scenario, part);
    return clue->variant_of == BLANK ? NO_FACE : clue->variant_of;
}

uint32_t guess_face(const struct tiled_reader *map, uint32_t gid)
{
    uint32_t face = face_of_gid(map, gid);
    if (face == NO_FACE)
        face = face_of_gid(map, gid & TILED_ID_MASK);
    if (face != NO_FACE)
        return face;
    size_t c, end = clues_of(map, gid, &c);
    for (; c < end; c++) /* the least, since the order of equal clues is not fixed */
        if (map->clues[c].tells)
            face = MIN(face, face_of_clue(map->scenario, &map->clues[c]));
    const struct tiled_tileset *set = tiled_tileset_of(&map->tiled, gid);
    if (face != NO_FACE || !set)
        return face;
    const uint32_t part = find_part(map->reader, class_of_gid(map, gid));
    return part == BLANK || map->scenario->parts[part].is_piece
               ? NO_FACE
               : first_face_of(map->scenario, part);
}

static bool clue_fits(const struct tiled_reader *map, const struct clue *clue, uint32_t cell)
{
    const struct layout *layout = map->reader->layout;
    bool fits = !clue->on && clue->variant_of == BLANK;
    for (uint32_t layer = 0; !fits && layer < layout->layer_count; layer++) {
        const struct face *face = &map->scenario->faces[layout_layer(layout, layer)[cell]];
        fits = clue->on ? selector_covers(clue->on, face) : face->look == clue->variant_of;
    }
    return fits;
}

/* Whether the rules may draw that gid on the tiles that the cell has. */
static bool is_expected(const struct tiled_reader *map, uint32_t gid, uint32_t cell, bool is_own)
{
    size_t c, end = clues_of(map, gid, &c);
    for (; c < end; c++)
        if ((!is_own || gid == 0 || map->clues[c].tells) && clue_fits(map, &map->clues[c], cell))
            return true;
    return false;
}

/* `own` is the layer whose tiles this art stands in for, or NO_LAYER. */
static bool take_strokes(struct tiled_reader *map, const struct tiled_layer *given, uint32_t own,
                         const uint32_t *gids)
{
    struct layout_reader *reader = map->reader;
    const struct face *faces = map->scenario->faces;
    const uint32_t clear = clear_face(map->scenario);
    const bool is_alone = own != NO_LAYER && !reader->has_layer[own];
    size_t taken = 0, unknown = 0;
    start_layer(map, own);
    for (uint32_t cell = map->first_cell;
         cell < map->first_cell + cells_read(map) && reader_goes_on(reader); cell++) {
        const uint32_t gid = gids[cell - map->first_cell];
        if (gid == 0 && own == NO_LAYER)
            continue;
        const uint32_t face = gid ? known_face(map, gid) : own == 0 ? clear : BLANK;
        const uint32_t layer = face == NO_FACE || face == BLANK ? own : faces[face].layer;
        uint32_t *now = layer == NO_LAYER ? NULL : &layout_layer(reader->layout, layer)[cell];
        if (face == NO_FACE && is_alone)
            leave_open(reader, own, cell, NULL);
        if ((now && face != NO_FACE && faces[*now].index == faces[face].index) ||
            (!is_alone && is_expected(map, gid, cell, own != NO_LAYER)))
            continue;
        unknown += face == NO_FACE;
        if (face == NO_FACE || !now)
            continue;
        *now = face;
        open_cells(reader, layer)[cell] = false;
        taken++;
    }
    if (is_alone) {
        reader->has_layer[own] = true;
    } else if (unknown > 0 || taken == 0) {
        messages_warning(reader->messages, document_source(map->tiled.document, given->node),
                         "the layer '%s' is only art, so what was painted on it and tells no "
                         "other tile is not kept",
                         given->name);
        messages_hint(reader->messages, "paint decorations on a layer of your own");
    }
    return !messages_failed(reader->messages);
}

static bool is_painted(const struct tiled_reader *map, const json_t *layer, const uint32_t *gids)
{
    struct document *document = map->tiled.document;
    uint32_t sum = 0;
    for (uint32_t cell = 0; cell < cells_read(map); cell++) {
        const struct tiled_tileset *set =
            gids[cell] ? tiled_tileset_of(&map->tiled, gids[cell]) : NULL;
        sum = art_checksum(sum, gids[cell], gids[cell] - (set ? set->first_gid : 0));
    }
    return sum != document_integer(document, tiled_property(document, layer, ART_PROPERTY), "value",
                                   0, (struct bounds){0, INT32_MAX});
}

static void warn_of_paint(const struct tiled_reader *map, const struct tiled_layer *layer)
{
    const struct document *document = map->tiled.document;
    messages_warning(document->messages, document_source(document, layer->node),
                     "the layer '%s' has been painted on, but it is only art: those changes are "
                     "neither checked nor kept",
                     layer->name);
    messages_hint(document->messages, "'inlay repair' takes them as tiles, where they tell one");
}

bool read_art_layer(struct tiled_reader *map, const struct tiled_layer *layer)
{
    const struct layout_reader *reader = map->reader;
    const uint32_t own = layer_named(map->scenario, layer->name);
    uint32_t *gids = memory_new(cells_read(map), sizeof *gids);
    if (!gids)
        return messages_no_memory(reader->messages);
    bool was_read = tiled_chunk_gids(&map->tiled, layer->node, layer->node, map->box, gids);
    const bool has_paint = was_read && is_painted(map, layer->node, gids);
    if (was_read && reader->leniency && (has_paint || (own != NO_LAYER && !reader->has_layer[own])))
        was_read = take_strokes(map, layer, own, gids);
    else if (has_paint)
        warn_of_paint(map, layer);
    free(gids);
    return was_read && !map->tiled.document->failed;
}
