/* Flips and turns a tile or piece into its orientations and their faces. */
#include <stdlib.h>
#include <string.h>

#include "load/parts/parts.h"

/* One cell of a turned shape. Alike cells are equal up to `original`. */
struct turned_cell {
    uint32_t tile; /* a part, or BLANK */
    uint32_t edges[MAX_SIDES];
    uint32_t original; /* what the draft's shape has there */
};

static const struct lattice *lattice_of(const struct loader *loader)
{
    return loader->scenario->map.lattice;
}

static struct turned_cell turn_cell(const struct loader *loader, const struct part_draft *draft,
                                    uint32_t pose, uint32_t number)
{
    const uint32_t original = draft->shapes[pose].cells[number].value;
    const struct face *face = &loader->faces.at[original];
    struct turned_cell cell = {face->tile, .original = original};
    turn_edges(lattice_of(loader), loader->labels.at,
               cell.tile == BLANK ? draft->edges : face->edges, pose, cell.edges);
    return cell;
}

bool shapes_alike(const struct loader *loader, const struct part_draft *draft, uint32_t a,
                  uint32_t b)
{
    for (uint32_t i = 0; i < draft->shapes->count; i++) {
        const struct turned_cell one = turn_cell(loader, draft, a, i);
        const struct turned_cell other = turn_cell(loader, draft, b, i);
        if (point_compare(draft->shapes[a].cells[i].at, draft->shapes[b].cells[i].at) != 0 ||
            one.tile != other.tile || memcmp(one.edges, other.edges, sizeof one.edges) != 0)
            return false;
    }
    return true;
}

/* A flip from top to bottom is a flip and a half turn, and both flips are a half turn. */
bool may_have_pose(const struct lattice *lattice, enum turning rotate, enum turning mirror,
                   uint32_t pose)
{
    const uint32_t half = lattice->turn_count / 2;
    if (rotate != TURNING_NO)
        return !lattice_flips(lattice, pose) || mirror != TURNING_NO;
    if (mirror == TURNING_BOTH)
        return pose % half == 0;
    return pose == 0 ||
           (mirror != TURNING_NO &&
            pose == lattice_pose(lattice, mirror == TURNING_VERTICAL ? half : 0, true));
}

static bool is_wanted(const struct loader *loader, uint32_t number, uint32_t pose)
{
    const struct lattice *lattice = lattice_of(loader);
    const struct part_draft *draft = &loader->drafts[number];
    if (!may_have_pose(lattice, draft->rotate, draft->mirror, pose))
        return false;
    for (size_t o = loader->parts[number].first_orientation; o < loader->orientations.count; o++) {
        const struct orientation *earlier = &loader->orientations.at[o];
        const enum turning reason =
            earlier->flip == lattice_flips(lattice, pose) ? draft->rotate : draft->mirror;
        if (reason != TURNING_ALWAYS &&
            shapes_alike(loader, draft, lattice_pose_of(lattice, earlier), pose))
            return false;
    }
    return true;
}

/* The face of a tile that has the edges of a turned cell, and the best art for it, or BLANK. */
static uint32_t find_turned_tile(const struct loader *loader, const struct turned_cell *cell,
                                 uint32_t pose)
{
    const struct orientation *all = loader->orientations.at;
    const struct part *tile = &loader->parts[cell->tile];
    const struct lattice *lattice = lattice_of(loader);
    const uint32_t ideal = lattice_pose_after(
        lattice, lattice_pose_of(lattice, &all[loader->faces.at[cell->original].orientation]),
        pose);
    uint32_t best = BLANK;
    int best_likeness = -1;
    for (uint32_t i = 0; i < tile->orientation_count; i++) {
        const struct orientation *orientation = &all[tile->first_orientation + i];
        const uint32_t *edges = loader->faces.at[orientation->first_face].edges;
        const int likeness = pose_likeness(lattice, lattice_pose_of(lattice, orientation), ideal);
        if (likeness > best_likeness && memcmp(edges, cell->edges, sizeof cell->edges) == 0) {
            best = orientation->first_face;
            best_likeness = likeness;
        }
    }
    return best;
}

static void report_stiff_tile(struct loader *loader, uint32_t piece, const struct turned_cell *cell,
                              uint32_t pose)
{
    struct part_draft *draft = &loader->drafts[piece];
    const bool is_known = draft->is_doubtful || loader->drafts[cell->tile].is_doubtful;
    draft->is_doubtful = true;
    if (is_known)
        return;
    const struct label *labels = loader->labels.at;
    const char *edges = "";
    EACH_SIDE (side, &loader->scenario->map)
        edges = scratch_join(loader, edges, " ", labels[cell->edges[side]].name);
    const bool is_flip = lattice_flips(lattice_of(loader), pose) || draft->rotate == TURNING_NO;
    const char *key = is_flip ? "mirror" : "rotate", *tile = loader->parts[cell->tile].name;
    LOAD_ERROR(loader, section_key(draft->section, key)->source,
               "piece '%s' cannot %s: its tile '%s' has no orientation with the edges%s",
               loader->parts[piece].name, is_flip ? "flip" : "turn", tile, edges);
    LOAD_HINT(
        loader, "give [tile %s] '%s = %s'", tile,
        loader->drafts[cell->tile].rotate == TURNING_NO && draft->rotate != TURNING_NO ? "rotate"
                                                                                       : key,
        draft->rotate == TURNING_NO && lattice_turn(lattice_of(loader), pose) ? "both" : "yes");
}

static void add_face(struct loader *loader, uint32_t number, uint32_t pose, uint32_t i)
{
    const struct part *part = &loader->parts[number];
    const struct turned_cell cell = turn_cell(loader, &loader->drafts[number], pose, i);
    const struct point at = loader->drafts[number].shapes[pose].cells[i].at;
    loader_limit(loader, part->source, "cells in all orientations of tiles and pieces",
                 loader->faces.count, MAX_FACES);
    struct face face = {.look = (uint32_t)loader->faces.count, .layer = part->layer, .index = -1};
    if (cell.tile != BLANK) {
        const uint32_t look = find_turned_tile(loader, &cell, pose);
        if (look == BLANK)
            report_stiff_tile(loader, number, &cell, pose);
        face = loader->faces.at[look == BLANK ? cell.original : look];
    }
    *(part->is_piece ? &face.piece : &face.tile) = number;
    face.orientation = (uint32_t)loader->orientations.count;
    face.x = at.x;
    face.y = at.y;
    face.z = at.z;
    memcpy(face.edges, cell.edges, sizeof face.edges);
    SCRATCH_PUSH(loader, loader->faces, face);
}

/* A face, by where it lies when the corner of its piece is at 0,0,0. */
struct face_place {
    struct point at;
    uint32_t face;
};

static int by_place(const void *a, const void *b)
{
    return point_compare(((const struct face_place *)a)->at, ((const struct face_place *)b)->at);
}

static struct point place_of(const struct map *map, struct point offset)
{
    return position_within_seams(map, position_shifted(map, (struct point){0}, offset));
}

/* Sets `inner` for a piece, round the seams of a map. False if it overlaps itself there. */
static bool link_faces(struct loader *loader, const struct orientation *orientation,
                       const struct map *map)
{
    const uint32_t count = orientation->face_count, first = orientation->first_face;
    struct face *faces = loader->faces.at + first;
    struct face_place *places = SCRATCH_NEW(loader, struct face_place, count);
    for (uint32_t i = 0; i < count; i++)
        places[i] = (struct face_place){place_of(map, face_offset(&faces[i])), first + i};
    qsort(places, count, sizeof *places, by_place);
    for (uint32_t i = 1; i < count; i++)
        if (by_place(&places[i - 1], &places[i]) == 0)
            return false;
    for (uint32_t i = 0; i < count; i++) {
        loader_work(loader, sizeof *faces);
        EACH_SIDE (side, map) {
            const struct face_place wanted = {
                .at = place_of(map, point_plus(face_offset(&faces[i]), map->lattice->steps[side]))};
            const struct face_place *found =
                bsearch(&wanted, places, count, sizeof wanted, by_place);
            faces[i].inner[side] = found ? found->face : BLANK;
        }
    }
    return true;
}

static void link_piece(struct loader *loader, struct orientation *orientation)
{
    struct map map = loader->scenario->map;
    orientation->overlaps_itself = !link_faces(loader, orientation, &map);
    map.wrap_x = map.wrap_y = false;
    if (orientation->overlaps_itself)
        link_faces(loader, orientation, &map);
}

static void add_orientation(struct loader *loader, uint32_t part, uint32_t pose)
{
    const struct lattice_shape *shape = &loader->drafts[part].shapes[pose];
    struct orientation orientation = {.part = part,
                                      .turn = lattice_turn(lattice_of(loader), pose),
                                      .flip = lattice_flips(lattice_of(loader), pose),
                                      .width = shape->size.x,
                                      .height = shape->size.y,
                                      .depth = shape->size.z,
                                      .first_face = (uint32_t)loader->faces.count,
                                      .face_count = shape->count};
    for (uint32_t i = 0; i < shape->count; i++)
        add_face(loader, part, pose, i);
    if (loader->parts[part].is_piece)
        link_piece(loader, &orientation);
    SCRATCH_PUSH(loader, loader->orientations, orientation);
}

void orient_part(struct loader *loader, uint32_t number)
{
    struct part *part = &loader->parts[number];
    part->first_orientation = (uint32_t)loader->orientations.count;
    for (uint32_t pose = 0;
         pose < lattice_pose_count(lattice_of(loader)) && loader->drafts[number].shapes; pose++)
        if (is_wanted(loader, number, pose))
            add_orientation(loader, number, pose);
    part->orientation_count = (uint32_t)loader->orientations.count - part->first_orientation;
    for (uint32_t i = 0; i < part->orientation_count; i++)
        loader->orientations.at[part->first_orientation + i].weight =
            MAX(part->weight / part->orientation_count, part->weight > 0);
}

bool check_per_orientation(struct loader *loader, uint32_t number, const struct entry *entry,
                           size_t values)
{
    const struct part *part = &loader->parts[number];
    struct part_draft *draft = &loader->drafts[number];
    if (values == 1 || values == part->orientation_count)
        return part->orientation_count > 0;
    if (values == 0 || draft->is_doubtful)
        return false;
    LOAD_ERROR(loader, entry->source, "'%s' has %u orientation%s, but '%s' gives %zu", part->name,
               part->orientation_count, part->orientation_count == 1 ? "" : "s", entry->key->name,
               values);
    if (values < part->orientation_count)
        LOAD_HINT(loader, "give one for all of them, or one for each");
    else if (draft->rotate == TURNING_NO && draft->mirror == TURNING_NO)
        LOAD_HINT(loader, "it has more with 'rotate = yes' or 'mirror = yes'");
    else
        LOAD_HINT(loader, "those with the same edges count as one, unless you write 'always'");
    draft->is_doubtful = true;
    return false;
}
