/* Flips and turns a tile or piece into its orientations and their faces. */
#include <string.h>

#include "load/parts/parts.h"

/* One cell of a turned shape. Alike cells are equal up to `original`. */
struct turned_cell {
    uint32_t tile; /* a part, BLANK or NOT_IN_SHAPE */
    uint32_t edges[SIDES];
    uint32_t original; /* what the draft's shape has there */
};

static struct size shape_size(const struct part_draft *draft, uint32_t pose)
{
    return turn_size((struct size){draft->box.width, draft->box.height}, pose);
}

static struct turned_cell turn_cell(const struct loader *loader, const struct part_draft *draft,
                                    uint32_t pose, int32_t x, int32_t y)
{
    const struct size size = {draft->box.width, draft->box.height};
    const struct position from = turn_back((struct position){x, y}, size, pose);
    struct turned_cell cell = {NOT_IN_SHAPE,
                               .original = draft->shape[from.y * size.width + from.x]};
    if (cell.original != NOT_IN_SHAPE) {
        const struct face *face = &loader->faces.at[cell.original];
        cell.tile = face->tile;
        turn_edges(loader->labels.at, cell.tile == BLANK ? draft->edges : face->edges, pose,
                   cell.edges);
    }
    return cell;
}

bool shapes_alike(const struct loader *loader, const struct part_draft *draft, uint32_t a,
                  uint32_t b)
{
    const struct size size = shape_size(draft, a);
    if (size.width != shape_size(draft, b).width)
        return false;
    for (int32_t y = 0; y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++) {
            const struct turned_cell one = turn_cell(loader, draft, a, x, y);
            const struct turned_cell other = turn_cell(loader, draft, b, x, y);
            if (one.tile != other.tile || memcmp(one.edges, other.edges, sizeof one.edges) != 0)
                return false;
        }
    }
    return true;
}

/* A flip from top to bottom is a flip and a half turn, and both flips are a half turn. */
static bool may_have_pose(const struct part_draft *draft, uint32_t pose)
{
    if (draft->rotate != TURNING_NO)
        return !pose_flips(pose) || draft->mirror != TURNING_NO;
    if (draft->mirror == TURNING_BOTH)
        return pose_turn(pose) % 2 == 0;
    return pose == 0 || (draft->mirror != TURNING_NO &&
                         pose == pose_of(draft->mirror == TURNING_VERTICAL ? 2 : 0, true));
}

static bool is_wanted(const struct loader *loader, uint32_t number, uint32_t pose)
{
    const struct part_draft *draft = &loader->drafts[number];
    if (!may_have_pose(draft, pose))
        return false;
    for (size_t o = loader->parts[number].first_orientation; o < loader->orientations.count; o++) {
        const uint32_t earlier = orientation_pose(&loader->orientations.at[o]);
        const enum turning reason =
            pose_flips(earlier) == pose_flips(pose) ? draft->rotate : draft->mirror;
        if (reason != TURNING_ALWAYS && shapes_alike(loader, draft, earlier, pose))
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
    const uint32_t ideal =
        pose_after(orientation_pose(&all[loader->faces.at[cell->original].orientation]), pose);
    uint32_t best = BLANK;
    int best_likeness = -1;
    for (uint32_t i = 0; i < tile->orientation_count; i++) {
        const struct orientation *orientation = &all[tile->first_orientation + i];
        const uint32_t *edges = loader->faces.at[orientation->first_face].edges;
        const int likeness = pose_likeness(orientation_pose(orientation), ideal);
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
    const bool is_flip = pose_flips(pose) || draft->rotate == TURNING_NO;
    const char *key = is_flip ? "mirror" : "rotate", *tile = loader->parts[cell->tile].name;
    LOAD_ERROR(loader, section_key(draft->section, key)->source,
               "piece '%s' cannot %s: its tile '%s' has no orientation with the edges %s %s %s %s",
               loader->parts[piece].name, is_flip ? "flip" : "turn", tile,
               labels[cell->edges[NORTH]].name, labels[cell->edges[EAST]].name,
               labels[cell->edges[SOUTH]].name, labels[cell->edges[WEST]].name);
    LOAD_HINT(loader, "give [tile %s] '%s = %s'", tile,
              loader->drafts[cell->tile].rotate == TURNING_NO && draft->rotate != TURNING_NO
                  ? "rotate"
                  : key,
              draft->rotate == TURNING_NO && pose_turn(pose) ? "both" : "yes");
}

static void add_face(struct loader *loader, uint32_t number, uint32_t pose, int32_t x, int32_t y)
{
    const struct part *part = &loader->parts[number];
    const struct turned_cell cell = turn_cell(loader, &loader->drafts[number], pose, x, y);
    if (cell.tile == NOT_IN_SHAPE)
        return;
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
    face.x = x;
    face.y = y;
    memcpy(face.edges, cell.edges, sizeof face.edges);
    SCRATCH_PUSH(loader, loader->faces, face);
}

/* Sets `inner` for a piece that lies on the grid `on`. False if it overlaps itself there. */
static bool link_faces(struct loader *loader, const struct orientation *orientation, struct map on)
{
    struct face *faces = loader->faces.at;
    uint32_t *grid = SCRATCH_NEW(loader, uint32_t, map_cells(&on));
    const uint32_t end = orientation->first_face + orientation->face_count;
    for (uint32_t f = orientation->first_face; f < end; f++) {
        const uint32_t cell = map_cell(&on, faces[f].x, faces[f].y);
        if (grid[cell] != BLANK)
            return false;
        grid[cell] = f;
    }
    for (uint32_t f = orientation->first_face; f < end; f++) {
        for (enum side side = NORTH; side < SIDES; side++) {
            const uint32_t cell =
                map_cell(&on, faces[f].x + side_dx(side), faces[f].y + side_dy(side));
            faces[f].inner[side] = cell == NO_CELL ? BLANK : grid[cell];
        }
    }
    return true;
}

/* A seam matters only to a piece that is long enough to meet itself round it. */
static void link_piece(struct loader *loader, struct orientation *orientation)
{
    const struct map *map = &loader->scenario->map;
    const struct map plain = {.width = orientation->width, .height = orientation->height};
    struct map wrapped = plain;
    wrapped.wrap_x = map->wrap_x && plain.width >= map->width;
    wrapped.wrap_y = map->wrap_y && plain.height >= map->height;
    wrapped.width = wrapped.wrap_x ? map->width : plain.width;
    wrapped.height = wrapped.wrap_y ? map->height : plain.height;
    orientation->overlaps_itself = !link_faces(loader, orientation, wrapped);
    if (orientation->overlaps_itself)
        link_faces(loader, orientation, plain);
}

static void add_orientation(struct loader *loader, uint32_t part, uint32_t pose)
{
    const struct size size = shape_size(&loader->drafts[part], pose);
    struct orientation orientation = {.part = part,
                                      .turn = pose_turn(pose),
                                      .flip = pose_flips(pose),
                                      .width = size.width,
                                      .height = size.height,
                                      .first_face = (uint32_t)loader->faces.count};
    for (int32_t y = 0; y < size.height; y++)
        for (int32_t x = 0; x < size.width; x++)
            add_face(loader, part, pose, x, y);
    orientation.face_count = (uint32_t)loader->faces.count - orientation.first_face;
    if (loader->parts[part].is_piece)
        link_piece(loader, &orientation);
    SCRATCH_PUSH(loader, loader->orientations, orientation);
}

void orient_part(struct loader *loader, uint32_t number)
{
    struct part *part = &loader->parts[number];
    part->first_orientation = (uint32_t)loader->orientations.count;
    for (uint32_t pose = 0; pose < POSES && loader->drafts[number].shape; pose++)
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
