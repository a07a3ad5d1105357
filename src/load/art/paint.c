/* [paint]: a picture, the sprites that are drawn where it matches, and both in each pose. */
#include <string.h>

#include "base/random.h"
#include "io/text.h"
#include "load/art/art.h"
#include "load/legend.h"
#include "load/map/regions.h"
#include "load/parts/parts.h"
#include "load/parts/selectors.h"
#include "load/pictures.h"

static const struct key keys[] = {
    {"shape", .replaces = KEY_NAMES("of")},
    {"of", .replaces = KEY_NAMES("shape", "legend")},
    {"legend", .may_be_empty = true},
    {.name = "rotate"},
    {.name = "mirror"},
    {.name = "in"},
    {.name = "outside"},
    {"sprites", .is_required = true},
    {.name = "at"},
    {.name = "anchor"},
    {.name = "chance"},
    {.name = "patches"},
    {.name = "every"},
    {.name = "phase"},
    {.name = "stagger"},
    {.name = "layer"},
    {.name = "stack"},
    {.name = "final"},
    {.name = "opacity"},
    {.name = "offset"},
    {0},
};

const struct section_kind paint_section = {"paint", NAME_OPTIONAL, keys, NULL};

/* As it was written. Positions are in the picture, and sprites are those of the atlas. */
struct paint_draft {
    const struct section *section;
    const struct map *map;
    const struct atlas *atlas;
    LIST(struct pattern_cell) pattern;
    LIST(struct stamp) stamps;
    struct size size; /* of the picture */
    struct point anchor, offset;
};

static void read_pattern(struct loader *loader, struct paint_draft *draft)
{
    const struct section *section = draft->section;
    const struct entry *of = section_key(section, "of"), *shape = section_key(section, "shape");
    section_needs_either(loader, section, "shape", "of");
    section_either(loader, section, "of", "legend");
    if (of)
        SCRATCH_PUSH(
            loader, draft->pattern,
            (struct pattern_cell){0, 0, 0, keep_selector(loader, read_selector(loader, of))});
    struct shape_legend legend = read_legend(loader, section);
    const struct storeys storeys = read_storeys(loader, shape, MAX_SHAPE_SIDE);
    draft->size = (struct size){MAX(storeys.size.width, 1), MAX(storeys.size.height, 1)};
    EACH_DRAWN_CELL (cell, &storeys) {
        const struct selector *selector =
            legend_or_glyph(loader, &legend, cell.character, *cell.source);
        if (selector)
            SCRATCH_PUSH(loader, draft->pattern,
                         (struct pattern_cell){cell.at.x, cell.at.y, cell.at.z, selector});
    }
}

/* Numbers, or `?` for none, with `+` before the next column and `/` before the next row. */
static struct stamp read_stamp(struct loader *loader, const struct atlas *atlas, struct token word,
                               struct point corner)
{
    LIST(struct stamp_cell) cells = {0};
    struct position at = {0};
    for (const char *rest = word.text;; rest++) {
        const size_t length = strcspn(rest, "+/");
        const struct token number = {scratch_text(loader, rest, length), word.source};
        loader_limit(loader, *word.source, "sprites along a side of a block",
                     (uint64_t)MAX(at.x, at.y) + 1, MAX_SHAPE_SIDE);
        if (strcmp(number.text, "?") != 0)
            SCRATCH_PUSH(loader, cells,
                         (struct stamp_cell){corner.x + at.x, corner.y + at.y,
                                             token_sprite(loader, atlas, number)});
        rest += length;
        if (!*rest)
            return (struct stamp){cells.at, (uint32_t)cells.count};
        at = *rest == '+' ? (struct position){at.x + 1, at.y} : (struct position){0, at.y + 1};
    }
}

/* Makes a position in the picture its offset from the anchor, flipped and turned. */
static void move_to_pose(const struct paint_draft *draft, int32_t *x, int32_t *y, uint32_t pose)
{
    const struct point offset =
        point_minus(position_as_offset(draft->map, (struct point){*x, *y, 0}),
                    position_as_offset(draft->map, draft->anchor));
    const struct point posed = offset_in_pose(draft->map->lattice, offset, pose);
    *x = posed.x;
    *y = posed.y;
}

/* Pixels turn only where they lie as the cells do. */
static struct point pixels_in_pose(const struct paint_draft *draft, uint32_t pose)
{
    return draft->map->grid == GRID_SQUARE ? offset_in_pose(&square_lattice, draft->offset, pose)
                                           : draft->offset;
}

static struct posed_paint pose_paint(struct art_loader *art, const struct paint_draft *draft,
                                     uint32_t pose)
{
    struct loader *loader = art->loader;
    loader_charge(loader, draft->section->source,
                  draft->pattern.count * sizeof(struct pattern_cell) +
                      draft->stamps.count * sizeof(struct stamp));
    struct pattern_cell *pattern = KEEP_LIST(loader, draft->pattern);
    struct stamp *stamps = KEEP_LIST(loader, draft->stamps);
    for (size_t c = 0; c < draft->pattern.count; c++)
        move_to_pose(draft, &pattern[c].x, &pattern[c].y, pose);
    for (struct stamp *stamp = stamps; stamp < stamps + draft->stamps.count; stamp++) {
        struct stamp_cell *cells = KEEP_NEW(loader, struct stamp_cell, stamp->count);
        for (uint32_t c = 0; c < stamp->count; c++) {
            cells[c] = stamp->cells[c];
            cells[c].sprite = add_sprite(art, draft->atlas, cells[c].sprite, pose);
            move_to_pose(draft, &cells[c].x, &cells[c].y, pose);
        }
        stamp->cells = cells;
    }
    return (struct posed_paint){
        {pattern, (uint32_t)draft->pattern.count}, stamps, pixels_in_pose(draft, pose)};
}

static uint64_t pair(int32_t x, int32_t y)
{
    return (uint64_t)(uint32_t)y << 32 | (uint32_t)x;
}

/* What a pose looks at and where it draws, as a number that ignores order and position. */
static uint64_t footprint(const struct paint_draft *draft, uint32_t pose)
{
    const struct stamp first = draft->stamps.at[0];
    struct box box = {0};
    for (uint32_t c = 0; c < first.count; c++) {
        struct box cell = {first.cells[c].x, first.cells[c].y, 1, 1};
        move_to_pose(draft, &cell.x, &cell.y, pose);
        box = box_union(box, cell);
    }
    const struct point offset = pixels_in_pose(draft, pose);
    uint64_t sum = random_hash(pair(box.width, box.height), pair(offset.x, offset.y));
    for (size_t c = 0; c < draft->pattern.count; c++) {
        struct pattern_cell cell = draft->pattern.at[c];
        move_to_pose(draft, &cell.x, &cell.y, pose);
        sum += random_hash(pair(cell.x - box.x, cell.y - box.y),
                           random_hash((uintptr_t)cell.selector, (uint64_t)cell.z));
    }
    return sum;
}

static void load_poses(struct art_loader *art, const struct paint_draft *draft, struct paint *paint)
{
    /* The flips come before the turns, in the order of LDtk. */
    static const uint8_t order[POSES] = {0, 4, 6, 2, 1, 3, 5, 7};
    const enum turning rotate = read_turning(art->loader, section_key(draft->section, "rotate"));
    const enum turning mirror =
        read_part_mirror(art->loader, section_key(draft->section, "mirror"));
    const bool keeps_all =
        paint->has_anchor || rotate == TURNING_ALWAYS || mirror == TURNING_ALWAYS;
    uint64_t footprints[MAX_POSES];
    const struct lattice *lattice = draft->map->lattice;
    if (!draft->atlas || draft->stamps.count == 0)
        return;
    for (uint32_t i = 0; i < lattice_pose_count(lattice); i++) {
        const uint32_t pose = map_is_of_hexagons(draft->map) ? i : order[i];
        const bool is_allowed = may_have_pose(lattice, rotate, mirror, pose);
        uint32_t first = 0;
        footprints[paint->pose_count] = footprint(draft, pose);
        while (footprints[first] != footprints[paint->pose_count])
            first++;
        if (is_allowed && (keeps_all || first == paint->pose_count))
            paint->poses[paint->pose_count++] = pose_paint(art, draft, pose);
    }
}

/* The cell of the picture that is nearest to the first sprite. */
static struct point usual_anchor(const struct paint_draft *draft, struct point at)
{
    const struct stamp *first = draft->stamps.at;
    if (draft->stamps.count > 0 && first->count > 0)
        at = (struct point){first->cells[0].x, first->cells[0].y, 0};
    return (struct point){MAX(MIN(at.x, draft->size.width - 1), 0),
                          MAX(MIN(at.y, draft->size.height - 1), 0), 0};
}

/* The keys that say at which of its matches a section draws. */
static void load_places(struct loader *loader, const struct section *section, struct paint *paint)
{
    static const char *const staggers[] = {"no", "rows", "columns", NULL};
    const struct size every = read_size(loader, section_key(section, "every"), MAX_DISTANCE, true);
    paint->in = read_area(loader, section_key(section, "in"));
    paint->outside = read_selector(loader, section_key(section, "outside"));
    paint->chance = read_fraction(loader, section_key(section, "chance"));
    paint->patches =
        read_integer(loader, section_key(section, "patches"), (struct range){1, MAX_DISTANCE}, 0);
    require_beside(loader, section, "patches", "chance");
    require_beside(loader, section, "phase", "every");
    require_beside(loader, section, "stagger", "every");
    paint->every = (struct point){MAX(every.width, 1), MAX(every.height, 1), 0};
    paint->phase = read_offset(loader, section_key(section, "phase"));
    paint->stagger = (enum stagger)read_keyword(loader, section_key(section, "stagger"), staggers);
}

static void load_paint(struct art_loader *art, const struct section *section, struct paint *paint)
{
    static const char *const stackings[] = {"over", "under", "instead", NULL};
    struct loader *loader = art->loader;
    const struct entry *sprites = section_key(section, "sprites");
    load_places(loader, section, paint);
    paint->layer = read_drawing_layer(art, section_key(section, "layer"));
    for (uint32_t l = 0; paint->layer == NO_LAYER && l < art->art->layer_count; l++)
        paint->layer = art->art->layers[l].layer == 0 ? l : NO_LAYER;
    paint->stacking = (enum stacking)read_keyword(loader, section_key(section, "stack"), stackings);
    const struct entry *final = section_key(section, "final");
    paint->finality = text_same(read_text(loader, final), "after") ? FINAL_AFTER
                      : read_boolean(loader, final, false)         ? FINAL_YES
                                                                   : FINAL_NO;
    paint->opacity = read_opacity(loader, section_key(section, "opacity"));
    paint->has_anchor = section_key(section, "anchor") != NULL;
    const struct point at = read_offset(loader, section_key(section, "at"));
    struct paint_draft draft = {section, &loader->scenario->map,
                                .offset = read_offset(loader, section_key(section, "offset"))};
    read_pattern(loader, &draft);
    token_list words;
    draft.atlas = read_atlas_words(loader, sprites, "numbers", &words);
    if (sprites)
        paint->lottery = read_lottery(loader, sprites, words);
    for (size_t i = 0; i < words.count; i++)
        SCRATCH_PUSH(loader, draft.stamps, read_stamp(loader, draft.atlas, words.at[i], at));
    draft.anchor = paint->has_anchor ? read_offset(loader, section_key(section, "anchor"))
                                     : usual_anchor(&draft, at);
    load_poses(art, &draft, paint);
}

void load_paints(struct art_loader *art)
{
    const section_list sections = sections_of(art->loader, &paint_section);
    struct paint *paints = KEEP_NEW(art->loader, struct paint, MIN(sections.count, MAX_RULES));
    for (size_t i = 0; i < sections.count; i++) {
        loader_limit(art->loader, sections.at[i]->source, "[paint] sections", i + 1, MAX_RULES);
        paints[i].salt = section_salt(sections.at[i], i);
        load_paint(art, sections.at[i], &paints[i]);
    }
    art->art->paints = paints;
    art->art->paint_count = (uint32_t)sections.count;
}
