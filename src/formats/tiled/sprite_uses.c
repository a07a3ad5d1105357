#include "formats/tiled/sprite_uses.h"

#include <stdlib.h>

#include "scenario/projection.h"

/* With `fields` at 3, sprites alone are compared; at 4, poses too; at 5, faces too. */
static int compare_fields(const struct sprite_use *a, const struct sprite_use *b, size_t fields)
{
    const uint32_t first[] = {a->atlas, a->copy, a->sprite, a->pose, a->face};
    const uint32_t second[] = {b->atlas, b->copy, b->sprite, b->pose, b->face};
    for (size_t i = 0; i < fields; i++)
        if (first[i] != second[i])
            return first[i] < second[i] ? -1 : 1;
    return 0;
}

static int by_sprite(const void *a, const void *b)
{
    return compare_fields(a, b, 3);
}

static int by_pose(const void *a, const void *b)
{
    return compare_fields(a, b, 4);
}

static int by_all(const void *a, const void *b)
{
    return compare_fields(a, b, 5);
}

static uint32_t pose_as_seen(const struct scenario *scenario, uint32_t sprite)
{
    const struct art art = art_as_seen(scenario, sprite);
    return lattice_pose(scenario->map.lattice, art.turn, art.flip);
}

/* The uses come with the faces of each sprite in order, so those of one part are together. */
static void number_copies(const struct scenario *scenario, struct sprite_uses *uses)
{
    uint32_t poses_taken = 0;
    for (size_t u = 0; u < uses->count; u++) {
        struct sprite_use *use = &uses->at[u];
        const struct sprite_use *last = u > 0 ? use - 1 : NULL;
        const struct face *face = &scenario->faces[use->face];
        use->pose = pose_as_seen(scenario, use->number);
        if (!last || last->atlas != use->atlas || last->sprite != use->sprite) {
            poses_taken = 0;
        } else if ((poses_taken >> use->pose & 1 && use->face != last->face) ||
                   part_shown(face) != part_shown(&scenario->faces[last->face])) {
            use->copy = last->copy + 1;
            poses_taken = 0;
        } else {
            use->copy = last->copy;
        }
        poses_taken |= 1U << use->pose;
    }
}

static struct sprite_use use_of(const struct scenario *scenario, uint32_t number, uint32_t face)
{
    const struct art *art = sprite_art(scenario, number);
    return (struct sprite_use){.atlas = (uint32_t)(art->atlas - scenario->atlases),
                               .sprite = art->sprite,
                               .pose = face == BLANK ? pose_as_seen(scenario, number) : 0,
                               .face = face,
                               .number = number};
}

bool sprite_uses_find(const struct scenario *scenario, struct arena *arena,
                      struct sprite_uses *uses)
{
    const struct art_rules *art = scenario->art;
    uint32_t *faces = ARENA_NEW(arena, uint32_t, art->sprite_count);
    *uses = (struct sprite_uses){ARENA_NEW(arena, struct sprite_use, art->sprite_count),
                                 ARENA_NEW(arena, struct sprite_use, art->sprite_count), 0, 0};
    if (!faces || !uses->at || !uses->all)
        return false;
    for (uint32_t f = 1; f < scenario->face_count; f++) {
        if (!scenario->faces[f].art.atlas || scenario->faces[f].look != f)
            continue;
        faces[f] = f;
        for (uint32_t v = 0; art->variants && v < art->variants[f].lottery.count; v++)
            faces[art->variants[f].first + v] = f;
    }
    for (uint32_t s = 1; s < art->sprite_count; s++) {
        if (faces[s] != BLANK)
            uses->at[uses->count++] = use_of(scenario, s, faces[s]);
        else if (s >= scenario->face_count)
            uses->all[uses->all_count++] = use_of(scenario, s, BLANK);
    }
    qsort(uses->at, uses->count, sizeof *uses->at, by_all);
    number_copies(scenario, uses);
    qsort(uses->at, uses->count, sizeof *uses->at, by_all);
    for (size_t u = 0; u < uses->count; u++)
        uses->all[uses->all_count++] = uses->at[u];
    qsort(uses->all, uses->all_count, sizeof *uses->all, by_all);
    return true;
}

const struct sprite_use *sprite_uses_get(const struct sprite_uses *uses, struct sprite_use wanted)
{
    const struct sprite_use *use = bsearch(&wanted, uses->at, uses->count, sizeof *use, by_pose);
    if (use)
        return use;
    use = bsearch(&wanted, uses->at, uses->count, sizeof *use, by_sprite);
    while (use && use > uses->at && by_sprite(use - 1, use) == 0)
        use--;
    return use;
}

uint32_t clear_face(const struct scenario *scenario)
{
    for (uint32_t p = 1; p < scenario->part_count; p++) {
        const struct part *part = &scenario->parts[p];
        const uint32_t face = scenario->orientations[part->first_orientation].first_face;
        if (!part->is_piece && part->layer == 0 && part->orientation_count == 1 &&
            part->has_color && part->color.alpha == 0 && !scenario->faces[face].art.atlas)
            return face;
    }
    return BLANK;
}
