/* [tile] and [piece]: their keys, and the order in which they are worked out. */
#include "load/parts/parts.h"

#include <stdlib.h>

#include "load/labels.h"
#include "load/parts/selectors.h"
#include "load/pictures.h"
#include "load/steps.h"

/* clang-format off */
#define SHARED_KEYS                                            \
    {"tags", .may_be_empty = true},                            \
    {.name = "weight"},                                        \
    {.name = "rotate"},                                        \
    {.name = "mirror"},                                        \
    {.name = "layer"},                                         \
    {.name = "on"},                                            \
    {"edges", .replaces = KEY_NAMES("corners")},               \
    {"corners", .replaces = KEY_NAMES("edges")},               \
    {.name = "glyph"},                                         \
    {.name = "color"},                                         \
    {"image", .replaces = KEY_NAMES("sprite", "variants")},    \
    {"sprite", .replaces = KEY_NAMES("image", "variants")},    \
    {"variants", .replaces = KEY_NAMES("image", "sprite")},    \
    {.name = "model"},                                         \
    {.name = "index"}
/* clang-format on */

static const struct key tile_keys[] = {SHARED_KEYS, {.name = "alone"}, {0}};
static const struct key piece_keys[] = {SHARED_KEYS, {"shape", .is_required = true}, {0}};

const struct section_kind tile_section = {"tile", NAME_ALWAYS, tile_keys, NULL};
const struct section_kind piece_section = {"piece", NAME_ALWAYS, piece_keys, NULL};

static void add_blank(struct loader *loader)
{
    static const uint32_t blank = BLANK;
    loader->parts[BLANK] = (struct part){.name = "", .alone = true, .orientation_count = 1};
    const struct orientation orientation = {
        .width = 1, .height = 1, .depth = 1, .face_count = 1, .images = {{&blank, 1}, {&blank, 1}}};
    SCRATCH_PUSH(loader, loader->orientations, orientation);
    struct face face = {.glyph = ' ', .index = -1};
    EACH_SIDE (side, &loader->scenario->map)
        face.edges[side] = LABEL_EMPTY;
    SCRATCH_PUSH(loader, loader->faces, face);
}

static void load_tags(struct loader *loader, uint32_t number)
{
    struct part_draft *draft = &loader->drafts[number];
    const token_list words = read_list(loader, section_key(draft->section, "tags"));
    LIST(const char *) tags = {0};
    for (size_t i = 0; i < words.count; i++) {
        loader->incomplete |= !check_name(loader, words.at[i].text, *words.at[i].source);
        const uint32_t tag = add_member(loader, words.at[i].text, number);
        if (tag == NO_NUMBER)
            continue;
        SCRATCH_PUSH(loader, draft->tags, tag);
        SCRATCH_PUSH(loader, tags, keep_text(loader, words.at[i].text));
    }
    if (tags.count > 1)
        qsort(draft->tags.at, tags.count, sizeof *draft->tags.at, compare_uint32);
    loader->parts[number].tag_count = (uint32_t)tags.count;
    SCRATCH_PUSH(loader, tags, NULL);
    loader->parts[number].tags = KEEP_LIST(loader, tags);
}

/* The keys that decide how many orientations there are. */
static void load_form(struct loader *loader, struct part *part, struct part_draft *draft)
{
    const struct section *section = draft->section;
    const size_t errors = loader->messages->errors;
    const struct entry *layer = section_key(section, "layer");
    if (layer)
        part->layer = names_require(loader, &loader->layers, "layer", read_text(loader, layer),
                                    layer->source);
    draft->is_doubtful = section->is_damaged || part->layer == NO_NUMBER;
    if (part->layer == NO_NUMBER)
        part->layer = 0;
    section_either(loader, section, "edges", "corners");
    read_edges(loader, section_key(section, "edges"), draft->edges);
    read_corners(loader, section_key(section, "corners"), draft->edges);
    part->has_corners = section_key(section, "corners") != NULL;
    draft->rotate = read_turning(loader, section_key(section, "rotate"));
    draft->mirror = read_part_mirror(loader, section_key(section, "mirror"));
    draft->is_doubtful |= loader->messages->errors > errors;
}

static void load_keys(struct loader *loader, const struct section *section, uint32_t number)
{
    struct part *part = &loader->parts[number];
    *part = (struct part){.name = section->name,
                          .source = section->source,
                          .is_piece = section->kind == &piece_section,
                          .alone = read_boolean(loader, section_key(section, "alone"), true),
                          .weight = read_weight(loader, section_key(section, "weight"))};
    part->has_color = read_color(loader, section_key(section, "color"), &part->color);
    loader->drafts[number].section = section;
    load_tags(loader, number);
    add_member(loader, part->name, number);
    load_form(loader, part, &loader->drafts[number]);
    read_glyphs(loader, number);
}

struct piece_reading {
    uint32_t piece;
    struct names reported;
};

/* What a character of a piece's shape stands for. */
static uint32_t read_piece_cell(struct loader *loader, void *data, uint32_t glyph,
                                struct source source)
{
    struct piece_reading *reading = data;
    const uint32_t piece = reading->piece;
    if (glyph == ' ')
        return NOT_IN_SHAPE;
    const uint32_t owner =
        glyph == '*' ? piece : require_glyph(loader, glyph, source, &reading->reported);
    struct part_draft *draft = &loader->drafts[piece];
    if (owner != piece && owner != NO_NUMBER) {
        const struct part *tile = &loader->parts[owner];
        const char *const *layers = loader->scenario->layers;
        const bool is_doubtful = draft->is_doubtful || loader->drafts[owner].is_doubtful;
        if (!tile->is_piece && tile->layer == loader->parts[piece].layer) {
            const uint32_t first = loader->orientations.at[tile->first_orientation].first_face;
            for (uint32_t face = first; face < first + tile->orientation_count; face++)
                if (loader->faces.at[face].glyph == glyph)
                    return face;
        } else if (tile->is_piece && !is_doubtful) {
            LOAD_ERROR(loader, source, "a piece holds tiles, but '%s' is a piece", tile->name);
        } else if (!is_doubtful) {
            LOAD_ERROR(loader, source, "tile '%s' is on layer '%s', but this piece is on '%s'",
                       tile->name, layers[tile->layer], layers[loader->parts[piece].layer]);
        }
    }
    draft->is_doubtful |= owner != piece;
    draft->has_own_look = true;
    return BLANK;
}

static void turn_shape(struct loader *loader, struct part_draft *draft, struct lattice_shape shape)
{
    const uint32_t poses = lattice_pose_count(loader->scenario->map.lattice);
    draft->shapes = SCRATCH_NEW(loader, struct lattice_shape, poses);
    for (uint32_t pose = 0; pose < poses; pose++)
        draft->shapes[pose] = shape_in_pose(loader, shape, pose);
}

static void load_shape(struct loader *loader, uint32_t piece)
{
    struct part_draft *draft = &loader->drafts[piece];
    const struct entry *entry = section_key(draft->section, "shape");
    const struct storeys storeys = read_storeys(loader, entry, MAX_SHAPE_SIDE);
    const struct lattice_shape shape = shape_of_storeys(loader, &storeys, read_piece_cell,
                                                        &(struct piece_reading){.piece = piece});
    draft->picture = storeys.size;
    draft->storeys = (int32_t)storeys.pictures.count;
    draft->box = drawn_box(&storeys, " ");
    if (shape.count == 0 && storeys.pictures.count > 0)
        LOAD_ERROR(loader, entry->source, "this shape has only spaces");
    draft->is_doubtful |= shape.count == 0;
    if (shape.count > 0)
        turn_shape(loader, draft, shape);
}

static void load_looks(struct loader *loader, uint32_t number)
{
    struct part_draft *draft = &loader->drafts[number];
    if (loader->parts[number].is_piece) {
        load_shape(loader, number);
    } else {
        draft->picture = (struct size){1, 1};
        draft->storeys = 1;
        draft->box = (struct box){0, 0, 1, 1};
        turn_shape(loader, draft,
                   (struct lattice_shape){SCRATCH_NEW(loader, struct shape_cell, 1), 1, {1, 1, 1}});
        draft->has_own_look = true;
    }
    if (draft->has_own_look)
        add_member(loader, EVERY_TILE, number);
    orient_part(loader, number);
    show_glyphs(loader, number);
    load_art(loader, number);
    load_model(loader, number);
}

static void load_on(struct loader *loader, uint32_t number)
{
    struct part *part = &loader->parts[number];
    const struct entry *entry = section_key(loader->drafts[number].section, "on");
    part->on = read_selector(loader, entry);
    if (entry && part->layer == 0 && !loader->drafts[number].is_doubtful) {
        LOAD_ERROR(loader, entry->source, "'%s' is on the lowest layer, with nothing under it",
                   part->name);
        LOAD_HINT(loader, "give it a 'layer', one of the higher 'layers' of [map]");
    }
}

static section_list part_sections(struct loader *loader)
{
    section_list found = {0};
    struct names names = {0};
    for (size_t i = 0; i < loader->sections.count; i++) {
        struct section *section = loader->sections.at[i];
        if (section->is_disabled ||
            (section->kind != &tile_section && section->kind != &piece_section))
            continue;
        loader_limit(loader, section->source, "tiles and pieces", found.count + 1, MAX_PARTS);
        if (names_add(loader, &names, section->name, (uint32_t)i) != i)
            LOAD_ERROR(loader, section->source, "a tile and a piece cannot both be named '%s'",
                       section->name);
        SCRATCH_PUSH(loader, found, section);
    }
    return found;
}

void load_parts(struct loader *loader)
{
    const section_list sections = part_sections(loader);
    if (sections.count == 0 && !messages_failed(loader->messages)) {
        LOAD_ERROR(loader, FILE_SOURCE(loader->scenario->path), "there is no tile and no piece");
        LOAD_HINT(loader, "add a section such as [tile grass]");
        loader->incomplete = true;
    }
    const uint32_t count = loader->scenario->part_count = (uint32_t)sections.count + 1;
    loader->scenario->parts = loader->parts = KEEP_NEW(loader, struct part, count);
    loader->drafts = SCRATCH_NEW(loader, struct part_draft, count);
    add_blank(loader);
    for (uint32_t part = 1; part < count; part++)
        load_keys(loader, sections.at[part - 1], part);
    /* Pieces are made of the faces of tiles, so those come first. */
    for (uint32_t part = 1; part < count; part++)
        if (!loader->parts[part].is_piece)
            load_looks(loader, part);
    for (uint32_t part = 1; part < count; part++)
        if (loader->parts[part].is_piece)
            load_looks(loader, part);
    for (uint32_t part = 1; part < count; part++)
        load_on(loader, part);
}
