/* Reads a face's edges, corners and name as a plan. */
#include "render/plan.h"

struct planner {
    const struct style *style;
    const struct scenario *scenario;
    const struct face *face;
    const struct part *part;
    const struct part_style *look;
    enum setting setting;
    uint32_t sides; /* the upright ones */
    struct plan plan;
};

static uint8_t add_surface(struct plan *plan, uint32_t word, struct surface surface)
{
    plan->words[plan->surface_count] = word;
    plan->surfaces[plan->surface_count] = surface;
    return plan->surface_count++;
}

static struct surface below(const struct planner *planner)
{
    const struct surface ground = planner->style->ground;
    const bool is_cube = map_is_3d(&planner->scenario->map) && ground.texture != TEXTURE_SLABS;
    return planner->face->layer > 0 || is_cube ? (struct surface){0} : ground;
}

static uint8_t add_word(struct planner *planner, uint32_t word)
{
    struct plan *plan = &planner->plan;
    for (uint8_t s = 0; s < plan->surface_count; s++)
        if (plan->words[s] == word)
            return s;
    const bool is_open = word == NO_WORD || (word == LABEL_EMPTY && planner->face->layer > 0);
    return add_surface(plan, word, is_open ? below(planner) : planner->style->words[word].surface);
}

static const struct label *label_at(const struct planner *planner, uint32_t side)
{
    return &planner->scenario->labels[planner->face->edges[side % planner->sides]];
}

/* NO_WORD for `*`, and where the middle of the edge is the border between two words. */
static uint32_t middle_word(const struct planner *planner, uint32_t side)
{
    const struct label *label = label_at(planner, side);
    if (planner->face->edges[side % planner->sides] == LABEL_ANY || label->word_count == 2)
        return NO_WORD;
    return label->words[label->word_count / 2];
}

static uint32_t corner_word(const struct planner *planner, uint32_t corner, uint32_t background)
{
    const struct label *after = label_at(planner, corner);
    const struct label *before = label_at(planner, corner + planner->sides - 1);
    if (after->word_count > 1)
        return after->words[0];
    if (before->word_count > 1)
        return before->words[before->word_count - 1];
    const uint32_t word = middle_word(planner, corner);
    return after == before && planner->style->words[word].is_terrain ? word : background;
}

static struct way *way_of(struct plan *plan, uint8_t surface)
{
    for (uint8_t w = 0; w < plan->way_count; w++)
        if (plan->ways[w].surface == surface)
            return &plan->ways[w];
    uint8_t at = plan->way_count++;
    for (; at > 0 && plan->surfaces[plan->ways[at - 1].surface].role > plan->surfaces[surface].role;
         at--)
        plan->ways[at] = plan->ways[at - 1];
    plan->ways[at] = (struct way){.surface = surface};
    return &plan->ways[at];
}

/* The topmost way is what the tile is about, so it takes the tile's colour. */
static void color_by_part(struct planner *planner)
{
    struct plan *plan = &planner->plan;
    if (plan->way_count == 0) {
        plan->has_rim = planner->part->has_color;
        return;
    }
    struct surface *top = &plan->surfaces[plan->ways[plan->way_count - 1].surface];
    if (planner->look->motif == motif_of_name("bridge"))
        *top = plan->own;
    else if (planner->part->has_color && plan->own.role < ROLE_BUILDING)
        top->color = plan->own.color;
}

static void plan_terrain(struct planner *planner, uint32_t background)
{
    struct plan *plan = &planner->plan;
    bool only_corners = false;
    for (uint32_t side = 0; side < planner->sides; side++)
        only_corners |= label_at(planner, side)->word_count == 2;
    add_word(planner, background);
    for (uint32_t side = 0; side < planner->sides; side++) {
        const uint32_t word = middle_word(planner, side);
        if (word == NO_WORD || word == background ||
            (only_corners && label_at(planner, side)->word_count == 1 &&
             planner->style->words[word].is_terrain))
            continue;
        way_of(plan, add_word(planner, word))->sides |= 1U << side;
    }
    for (uint32_t corner = 0; corner < planner->sides; corner++) {
        const uint8_t surface = add_word(planner, corner_word(planner, corner, background));
        plan->around[corner] = surface;
        for (uint8_t w = 0; planner->sides == SIDES && w < plan->way_count; w++) {
            if (plan->ways[w].surface == surface) {
                plan->ways[w].corners |= 1U << corner;
                plan->around[corner] = 0;
            }
        }
    }
    color_by_part(planner);
}

static void plan_wedges(struct planner *planner)
{
    planner->plan.kind = PLAN_WEDGES;
    for (enum side side = NORTH; side < planner->sides; side++) {
        planner->plan.has_wedge[side] = planner->face->edges[side] != LABEL_ANY;
        if (planner->plan.has_wedge[side])
            planner->plan.around[side] = add_word(planner, label_at(planner, side)->words[0]);
    }
}

/* A tile of a side view, with sky on some side: solid, with a crust where it rests on something. */
static void plan_under_sky(struct planner *planner)
{
    const uint32_t under = middle_word(planner, SOUTH);
    const struct surface *base = &planner->style->words[under].surface;
    add_surface(&planner->plan, NO_WORD, planner->plan.own);
    if (under != NO_WORD && base->role != ROLE_SKY) {
        planner->plan.kind = PLAN_CAP;
        add_word(planner, under);
    }
}

static void choose_letter(struct planner *planner, enum emblem emblem)
{
    const uint32_t initial = (unsigned char)planner->part->name[0];
    const bool has_letter = planner->part->has_glyph && letter_bitmap(planner->face->glyph).width;
    planner->plan.letter = has_letter ? planner->face->glyph : initial;
    planner->plan.emblem = emblem;
}

static void plan_block(struct planner *planner)
{
    struct plan *plan = &planner->plan;
    const struct face *faces = planner->scenario->faces, *face = planner->face;
    plan->kind = PLAN_BLOCK;
    add_surface(plan, NO_WORD, below(planner));
    struct way *shape = way_of(plan, add_surface(plan, NO_WORD, plan->own));
    for (uint32_t side = 0; planner->setting == FACE_IN_PIECE && side < planner->sides; side++) {
        const uint32_t next = face->inner[side],
                       before = (side + planner->sides - 1) % planner->sides;
        shape->sides |= (uint32_t)(next != BLANK) << side;
        shape->corners |= (uint32_t)(faces[next].inner[before] != BLANK) << side;
    }
}

/* The emblem goes in the middle of a piece, or in its first cell if the middle is not its own. */
static void place_emblem(struct planner *planner)
{
    const struct face *face = planner->face;
    const struct orientation *box = &planner->scenario->orientations[face->orientation];
    const struct face *faces = planner->scenario->faces;
    const struct face *middle = &faces[box->first_face];
    for (const struct face *other = middle; other < faces + box->first_face + box->face_count;
         other++)
        if (other->x == box->width / 2 && other->y == box->height / 2 && other->tile == BLANK)
            middle = other;
    if (planner->sides == SIDES &&
        (int64_t)box->width * box->height * box->depth == box->face_count) {
        planner->plan.emblem_x = (box->width - 1 - 2 * face->x) * TILE_DOTS / 2;
        planner->plan.emblem_y = (box->height - 1 - 2 * face->y) * TILE_DOTS / 2;
    } else if (face != middle) {
        planner->plan.emblem = EMBLEM_NONE;
    }
}

static void plan_piece(struct planner *planner)
{
    struct plan *plan = &planner->plan;
    plan_block(planner);
    if (plan->own.role == ROLE_GROVE || (plan->own.role == ROLE_OBJECT && plan->own.texture)) {
        /* Many of a kind, such as a village: an icon in each cell. */
        plan->surfaces[1] = (struct surface){pixel_rgb(motif_of_name("road")->rgb), ROLE_ROAD,
                                             plan->own.texture, ICON_NONE};
        if (plan->own.role == ROLE_GROVE)
            plan->surfaces[1].color = pixel_shade(plan->own.color, -15);
        plan->emblem = EMBLEM_ICON;
        return;
    }
    if (plan->own.role == ROLE_OBJECT) {
        plan->surfaces[1].color = pixel_shade(plan->own.color, -35);
        plan->emblem = EMBLEM_ICON;
    } else if (plan->own.icon == ICON_TOWER) {
        plan->emblem = EMBLEM_ICON;
    } else if (!planner->look->motif && planner->part->has_glyph) {
        choose_letter(planner, EMBLEM_LETTER);
    }
    if (planner->setting == FACE_IN_PIECE)
        place_emblem(planner);
}

/* A tile that is one thing all over. `word` is on its edges, or NO_WORD. */
static void plan_plain(struct planner *planner, uint32_t word)
{
    struct plan *plan = &planner->plan;
    const bool is_terrain = planner->style->words[word].is_terrain;
    const bool is_upper = planner->face->layer > 0;
    const bool stands = plan->own.role >= ROLE_BUILDING ||
                        (!is_terrain && (plan->own.role == ROLE_GROVE || is_upper));
    const bool is_cube =
        plan->own.icon == ICON_CRATE && !is_upper && map_is_3d(&planner->scenario->map);
    if (stands && plan->own.icon && !is_cube) {
        const bool on_word = word != NO_WORD && (is_terrain || !is_upper) &&
                             planner->style->words[word].surface.icon != plan->own.icon;
        add_word(planner, on_word ? word : NO_WORD);
        plan->emblem = EMBLEM_ICON;
    } else if (stands && (plan->own.role == ROLE_UNKNOWN || plan->own.role == ROLE_PAINT)) {
        add_word(planner, NO_WORD);
        choose_letter(planner, EMBLEM_TOKEN);
    } else if (stands) {
        plan_block(planner);
    } else {
        add_surface(plan, NO_WORD, plan->own);
        if (word == NO_WORD && !planner->look->motif && planner->part->has_glyph)
            choose_letter(planner, EMBLEM_LETTER);
    }
}

/* Whether a tile with one word on its edges is a way, such as a crossing, and not a full square. */
static bool is_way(const struct planner *planner, uint32_t word)
{
    const struct word_style *look = &planner->style->words[word];
    const enum role role = look->surface.role;
    const struct motif *motif = planner->look->motif;
    const bool is_floor =
        motif && motif->role == ROLE_FLOOR && !map_is_of_squares(&planner->scenario->map);
    if (word == LABEL_EMPTY || look->is_terrain || is_floor)
        return false;
    bool has_free_side = false;
    for (enum side side = NORTH; side < planner->sides; side++)
        has_free_side |= planner->face->edges[side] == LABEL_ANY;
    if (role == ROLE_ROAD || role == ROLE_HALL || role == ROLE_STREAM)
        return has_free_side || look->backdrop != NO_WORD;
    return look->backdrop != NO_WORD &&
           (role == ROLE_UNKNOWN || role == ROLE_PAINT || role == ROLE_WALL ||
            name_has_word(planner->part->name, " cross crossing crossroad junction "));
}

static bool is_split(const struct planner *planner)
{
    const uint32_t *edges = planner->face->edges, half = planner->sides / 2;
    for (uint32_t side = 0; side < half; side++)
        if (edges[side] == LABEL_ANY && edges[side + half] == LABEL_ANY)
            return true;
    return false;
}

/* Labels that only serve a table of `meets` say nothing of the look; the tile's colour does. */
static bool has_only_color(const struct planner *planner)
{
    bool has_meets = false;
    for (uint32_t side = 0; side < planner->sides; side++) {
        const struct label *label = label_at(planner, side);
        if (label->has_color ||
            planner->style->words[planner->face->edges[side]].surface.role != ROLE_UNKNOWN)
            return planner->plan.own.color.alpha == 0;
        has_meets |= label->has_meets;
    }
    return has_meets && planner->part->has_color;
}

/* A tile that turns, or is a way, is seen from above, whatever lies round it. */
static bool may_be_seen_from_the_side(const struct planner *planner)
{
    const struct orientation *first =
        &planner->scenario->orientations[planner->part->first_orientation];
    const enum role role = planner->plan.own.role;
    for (uint32_t i = 0; i < planner->part->orientation_count; i++)
        if (first[i].turn)
            return false;
    return planner->scenario->map.grid == GRID_SQUARE && !map_is_3d(&planner->scenario->map) &&
           planner->look->motif && role < ROLE_BUILDING && role != ROLE_ROAD && role != ROLE_HALL;
}

static void plan_edges(struct planner *planner, uint32_t background)
{
    const struct word_style *look = &planner->style->words[background];
    if (!look->is_terrain && look->surface.role == ROLE_SKY && may_be_seen_from_the_side(planner))
        plan_under_sky(planner);
    else if (!look->is_terrain && is_split(planner))
        plan_wedges(planner);
    else
        plan_terrain(planner, background);
}

static void plan_tile(struct planner *planner)
{
    const uint32_t word = face_only_word(planner->scenario, planner->face);
    const uint32_t background = style_background(planner->style, planner->face);
    if (background == NO_WORD || has_only_color(planner))
        plan_plain(planner, NO_WORD);
    else if (planner->style->is_puzzle && planner->face->layer == 0)
        plan_wedges(planner);
    else if (word == NO_WORD)
        plan_edges(planner, background);
    else if (is_way(planner, word))
        plan_terrain(planner, planner->style->words[word].backdrop);
    else
        plan_plain(planner, word);
    if (planner->plan.own.role >= ROLE_BUILDING)
        planner->plan.emblem = EMBLEM_ICON;
}

/* The storeys below show through it. */
static void clear_air(struct planner *planner)
{
    struct plan *plan = &planner->plan;
    const struct motif *motif = planner->look->motif;
    if (motif && (motif->role == ROLE_SKY || motif == motif_of_name("empty")))
        *plan = (struct plan){.surface_count = 1};
    for (uint8_t s = 0; s < plan->surface_count; s++)
        if (plan->surfaces[s].role == ROLE_SKY)
            plan->surfaces[s] = (struct surface){0};
}

struct plan plan_of_face(const struct style *style, uint32_t face, enum setting setting)
{
    const struct scenario *scenario = style->scenario;
    const struct face *shown = &scenario->faces[scenario->faces[face].look];
    const uint32_t part = part_shown(shown);
    struct planner planner = {style,
                              scenario,
                              shown,
                              &scenario->parts[part],
                              &style->parts[part],
                              setting,
                              scenario->map.lattice->turn_count,
                              {.own = style->parts[part].surface}};
    if (shown->tile == BLANK)
        plan_piece(&planner);
    else
        plan_tile(&planner);
    if (map_is_3d(&scenario->map))
        clear_air(&planner);
    return planner.plan;
}
