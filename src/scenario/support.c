#include "scenario/support.h"

enum {
    ON_ISOMETRIC = 1,
    ON_HEXAGONS = 2,
    IN_3D = 4,
    OFF_SQUARES = ON_HEXAGONS | IN_3D,
    OFF_PLAIN_SQUARES = OFF_SQUARES | ON_ISOMETRIC
};

static const struct {
    uint32_t grids;
    const char *name;
} LACKING[FEATURES] = {
    [FEATURE_LDTK] = {OFF_PLAIN_SQUARES, "LDtk projects"},
    [FEATURE_VOXELS] = {ON_HEXAGONS, ".vox files"},
};

/* These have no meaning there. */
static const struct refusal REFUSALS[] = {
    {ON_HEXAGONS, "map", "symmetry", .except = "none"},
    {ON_HEXAGONS, "spacing", .key = "metric"},
    {ON_HEXAGONS, "near", .key = "metric"},
    {ON_HEXAGONS, "spacing", .key = "blocked-by"},
    {ON_HEXAGONS, "near", .key = "blocked-by"},
    {ON_HEXAGONS, "sample", "border", .except = "none"},
    {ON_HEXAGONS, "tile", .key = "model"},
    {ON_HEXAGONS, "piece", .key = "model"},
    {ON_HEXAGONS, "area", "form", .value = "rectangle"},
    {ON_HEXAGONS, .section = "autotile"},
    {OFF_SQUARES, "count", "per", .value = "diagonal"},
    {IN_3D, "area", .key = "loops"},
};

static uint32_t grids_of(const struct map *map)
{
    return (map->grid == GRID_ISOMETRIC ? ON_ISOMETRIC : 0U) |
           (map_is_of_hexagons(map) ? ON_HEXAGONS : 0U) | (map_is_3d(map) ? IN_3D : 0U);
}

const char *grid_phrase(const struct map *map)
{
    if (map_is_3d(map))
        return "a 3D map";
    if (map_is_of_hexagons(map))
        return "a hexagonal map";
    return map->grid == GRID_ISOMETRIC ? "an isometric map" : "a square map";
}

bool grid_supports(const struct map *map, enum feature feature, struct source source,
                   struct messages *messages)
{
    return !(LACKING[feature].grids & grids_of(map)) ||
           messages_error(messages, source, "%s cannot be used with %s", LACKING[feature].name,
                          grid_phrase(map));
}

const struct refusal *next_refusal(const struct map *map, const struct refusal *last)
{
    for (const struct refusal *next = last ? last + 1 : REFUSALS;
         next < REFUSALS + COUNT_OF(REFUSALS); next++)
        if (next->grids & grids_of(map))
            return next;
    return NULL;
}
