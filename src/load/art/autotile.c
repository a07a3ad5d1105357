/* [autotile]: which sprite of a sheet or a terrain each neighbourhood gets. */
#include <string.h>

#include "formats/tiled/tileset_file.h"
#include "io/text.h"
#include "load/art/art.h"
#include "load/parts/selectors.h"

static const struct key keys[] = {
    {"of", .is_required = true},
    {.name = "joins"},
    {.name = "outside"},
    {"sheet", .replaces = KEY_NAMES("terrain")},
    {"layout", .replaces = KEY_NAMES("terrain")},
    {"terrain", .replaces = KEY_NAMES("sheet", "layout")},
    {.name = "layer"},
    {0},
};

const struct section_kind autotile_section = {"autotile", NAME_ALWAYS, keys, NULL};

/* The neighbours that tell the sprites of a sheet apart. */
enum neighbours_seen { SEES_SIDES = 0x55, SEES_CORNERS = 0xAA, SEES_BOTH = 0xFF };

enum { GAP = -1 };

/* The neighbourhood of each cell. */
/* clang-format off */
static const int16_t blob_12x4[] = {
    16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112,
    17, 21, 85, 81,  29, 127, 253, 113, 31, 119, GAP, 245,
     1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241,
     0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193};
static const int16_t blob_7x7[] = {
     0,   4,  92, 124, 116,  80, GAP,
    16,  20,  87, 223, 241,  21,  64,
    29, 117,  85,  71, 221, 125, 112,
    31, 253, 113,  28, 127, 247, 209,
    23, 199, 213,  95, 255, 245,  81,
     5,  84,  93, 119, 215, 193,  17,
   GAP,   1,   7, 197,  69,  68,  65};
static const int16_t edges_4x4[] = {
    16, 20, 84, 80,
    17, 21, 85, 81,
     1,  5, 69, 65,
     0,  4, 68, 64};
static const int16_t corners_4x4[] = {
     32,  10,  168,  40,
    136,  42,  170, 162,
      2, 130,  138, 160,
      0,   8,   34, 128};
/* clang-format on */

struct sheet_layout {
    struct size size;
    enum neighbours_seen seen;
    const int16_t *cells; /* NULL where tiles are put together from quarters */
};

static const char *const layout_names[] = {"blob-12x4",   "blob-7x7", "edges-4x4",
                                           "corners-4x4", "a2",       NULL};
static const struct sheet_layout layouts[] = {{{12, 4}, SEES_BOTH, blob_12x4},
                                              {{7, 7}, SEES_BOTH, blob_7x7},
                                              {{4, 4}, SEES_SIDES, edges_4x4},
                                              {{4, 4}, SEES_CORNERS, corners_4x4},
                                              {{2, 3}, SEES_BOTH, NULL}};

/* Beside sides, a corner counts only if both sides next to it join. */
static uint32_t as_seen(uint32_t joins, enum neighbours_seen seen)
{
    const uint32_t corners = joins << 1 & (joins >> 1 | joins << 7);
    return joins & (seen == SEES_BOTH ? SEES_SIDES | corners : (uint32_t)seen);
}

/* Gives each neighbourhood the choice of the one that it looks like. */
static void spread_choices(struct autotile *autotile, enum neighbours_seen seen)
{
    autotile->is_dual = seen == SEES_CORNERS;
    for (uint32_t joins = 0; joins < NEIGHBOURHOODS; joins++)
        autotile->choices[joins] = autotile->choices[as_seen(joins, seen)];
}

/* The column and row of the quarter of an A2 block that one quarter of a tile shows. */
static struct position a2_quarter(uint32_t joins, bool is_right, bool is_low)
{
    const bool upright = joins >> (is_low ? 4 : 0) & 1, level = joins >> (is_right ? 2 : 6) & 1;
    const bool corner = joins >> (is_right ? 1 + 2 * is_low : 7 - 2 * is_low) & 1;
    if (upright && level && !corner)
        return (struct position){2 + is_right, is_low};
    return (struct position){level ? 2 - is_right : 3 * is_right,
                             upright ? 4 - is_low : 2 + 3 * is_low};
}

/* Makes an atlas with the layout of `blob-12x4`. */
static const struct atlas *compose_a2(struct loader *loader, const struct section *section,
                                      const struct atlas *from, uint32_t first)
{
    const struct size size = layouts[0].size, tile = {from->tile_width, from->tile_height};
    const size_t area = (size_t)(size.width * tile.width) * (size_t)(size.height * tile.height);
    loader_charge(loader, section->source, area * sizeof(struct pixel));
    struct pixel *pixels = KEEP_NEW(loader, struct pixel, area), *next = pixels;
    for (int32_t y = 0; y < size.height * tile.height; y++) {
        for (int32_t x = 0; x < size.width * tile.width; x++, next++) {
            const int32_t joins = blob_12x4[y / tile.height * size.width + x / tile.width];
            const int32_t left = x % tile.width, top = y % tile.height;
            const struct position quarter =
                a2_quarter((uint32_t)joins, left >= tile.width / 2, top >= tile.height / 2);
            const struct cutout source = atlas_sprite(
                from, first + (uint32_t)(quarter.y / 2 * from->columns + quarter.x / 2));
            if (joins != GAP)
                *next = source.pixels[(ptrdiff_t)top * source.stride + left];
        }
    }
    struct atlas *atlas = add_image_atlas(loader, NULL);
    *atlas = (struct atlas){.name = section->title,
                            .source = section->source,
                            .width = size.width * tile.width,
                            .height = size.height * tile.height,
                            .pixels = pixels,
                            .tile_width = tile.width,
                            .tile_height = tile.height,
                            .columns = size.width,
                            .rows = size.height,
                            .overhangs = from->overhangs,
                            .offset_x = from->offset_x,
                            .offset_y = from->offset_y};
    return atlas;
}

static void load_sheet(struct art_loader *art, const struct section *section,
                       struct autotile *autotile)
{
    static const uint64_t certain = 1;
    struct loader *loader = art->loader;
    const size_t errors = loader->messages->errors;
    const struct entry *entry = section_key(section, "sheet");
    const uint32_t kind = read_keyword(loader, section_key(section, "layout"), layout_names);
    const struct sheet_layout *layout = &layouts[kind];
    token_list words;
    const struct atlas *atlas = read_atlas_words(loader, entry, "a number", &words);
    uint32_t first = words.count ? token_sprite(loader, atlas, words.at[0]) : 0;
    if (words.count > 1)
        LOAD_ERROR(loader, entry->source, "'sheet' takes one number: that of its top left sprite");
    if (!atlas || atlas->columns == 0 || loader->messages->errors > errors)
        return;
    if ((int32_t)first % atlas->columns + layout->size.width > atlas->columns ||
        (int32_t)first / atlas->columns + layout->size.height > atlas->rows) {
        LOAD_ERROR(loader, entry->source,
                   "a sheet of the layout %s has %dx%d sprites, and from sprite %u it reaches past "
                   "the side of atlas '%s'",
                   layout_names[kind], layout->size.width, layout->size.height, first, atlas->name);
        hint_sprites(loader, atlas);
        return;
    }
    if (!layout->cells) {
        atlas = compose_a2(loader, section, atlas, first);
        layout = &layouts[0];
        first = 0;
    }
    for (int32_t c = 0; c < layout->size.width * layout->size.height; c++) {
        const int32_t step = c / layout->size.width * atlas->columns + c % layout->size.width;
        if (layout->cells[c] != GAP)
            autotile->choices[layout->cells[c]] = (struct sprite_choice){
                add_sprite(art, atlas, first + (uint32_t)step, 0), {&certain, 1}};
    }
    spread_choices(autotile, layout->seen);
}

/* The places at which a tile has one colour. */
static uint32_t places_of(const struct wang_tile *tile, uint32_t color, enum neighbours_seen seen)
{
    uint32_t places = 0;
    for (uint32_t place = 0; place < NEIGHBOURS; place++)
        places |= (uint32_t)(tile->colors[place] == color) << place;
    return places & seen;
}

/* The neighbourhood of a tile that has no colour but these two; else NEIGHBOURHOODS. */
static uint32_t neighbourhood_of(const struct wang_tile *tile, uint32_t color, uint32_t backdrop,
                                 enum neighbours_seen seen)
{
    const uint32_t own = places_of(tile, color, seen);
    const bool is_pure = (own | places_of(tile, backdrop, seen)) == (uint32_t)seen;
    return is_pure && own ? as_seen(own, seen) : NEIGHBOURHOODS;
}

/* The colour, or 0 for none, that the terrain meets in the most ways. */
static uint32_t find_backdrop(struct loader *loader, const struct tileset_terrain *terrain,
                              enum neighbours_seen seen)
{
    uint32_t best = 0;
    size_t most = 0;
    for (uint32_t color = 0; color <= MAX_WANG_COLORS; color++) {
        uint64_t met[NEIGHBOURHOODS / 64 + 1] = {0};
        loader_work(loader, terrain->tile_count);
        for (uint32_t t = 0; t < terrain->tile_count; t++)
            bitset_add(met, neighbourhood_of(&terrain->tiles[t], terrain->color, color, seen));
        const size_t count = bitset_count(met, NEIGHBOURHOODS / 64);
        best = count > most ? color : best;
        most = MAX(most, count);
    }
    return best;
}

/* Where a terrain has no tile it takes the one that differs least. False if it has none at all. */
static bool fill_gaps(struct autotile *autotile, enum neighbours_seen seen)
{
    struct sprite_choice given[NEIGHBOURHOODS];
    memcpy(given, autotile->choices, sizeof given);
    for (uint32_t joins = 1; joins < NEIGHBOURHOODS; joins++) {
        uint32_t least = UINT32_MAX;
        for (uint32_t other = NEIGHBOURHOODS; as_seen(joins, seen) == joins && other-- > 0;) {
            const uint32_t gap =
                word_count(joins ^ other) + NEIGHBOURS * word_count((joins ^ other) & SEES_SIDES);
            if (given[other].lottery.count > 0 && gap < least) {
                autotile->choices[joins] = given[other];
                least = gap;
            }
        }
    }
    return autotile->choices[seen].lottery.count > 0;
}

static void take_terrain(struct art_loader *art, const struct entry *entry,
                         const struct atlas *atlas, const struct tileset_terrain *terrain,
                         struct autotile *autotile)
{
    struct loader *loader = art->loader;
    const enum neighbours_seen seen = !terrain->has_edges    ? SEES_CORNERS
                                      : terrain->has_corners ? SEES_BOTH
                                                             : SEES_SIDES;
    const uint32_t backdrop = find_backdrop(loader, terrain, seen);
    for (uint32_t joins = 0; joins < NEIGHBOURHOODS; joins++) {
        LIST(uint64_t) sums = {0};
        const uint32_t first = (uint32_t)(loader->faces.count + art->sprites.count);
        loader_work(loader, terrain->tile_count);
        for (uint32_t t = 0; t < terrain->tile_count; t++) {
            const struct wang_tile *tile = &terrain->tiles[t];
            if (neighbourhood_of(tile, terrain->color, backdrop, seen) != joins)
                continue;
            if (!atlas_has(atlas, tile->id))
                LOAD_ERROR(loader, entry->source, "this terrain has tile %u, which its image lacks",
                           tile->id);
            const uint64_t sum = (sums.count ? sums.at[sums.count - 1] : 0) +
                                 MAX((uint64_t)tile->thousandths << 10, 1);
            add_sprite(art, atlas, tile->id, 0);
            SCRATCH_PUSH(loader, sums, sum);
        }
        autotile->choices[joins] =
            (struct sprite_choice){first, {KEEP_LIST(loader, sums), (uint32_t)sums.count}};
    }
    if (!fill_gaps(autotile, seen))
        LOAD_ERROR(loader, entry->source, "no tile is marked with the terrain '%s'", terrain->name);
    spread_choices(autotile, seen);
}

/* A name is that of a terrain, or else of a set, which stands for its first terrain. */
static void load_terrain(struct art_loader *art, const struct entry *entry,
                         struct autotile *autotile)
{
    struct loader *loader = art->loader;
    token_list words;
    const struct atlas *atlas = read_atlas_words(loader, entry, "that of a terrain", &words);
    if (!atlas || atlas->columns == 0)
        return;
    if (!atlas->tileset || atlas->tileset->terrain_count == 0) {
        LOAD_ERROR(loader, entry->source, "atlas '%s' has no terrains", atlas->name);
        LOAD_HINT(loader, "they come from its 'tileset', in which Tiled lets you mark them");
        return;
    }
    const struct tileset_terrain *terrains = atlas->tileset->terrains;
    const uint32_t count = atlas->tileset->terrain_count;
    struct names known = {0};
    for (uint32_t t = 0; t < 2 * count; t++) {
        const char *name = t < count ? terrains[t].name : terrains[t - count].set;
        names_add(loader, &known, loader_need(loader, word_of_text(&loader->scratch, name)),
                  t % count);
    }
    const char *name = strpbrk(read_text(loader, entry), " \t,");
    const uint32_t found =
        names_require(loader, &known, "terrain",
                      loader_need(loader, word_of_text(&loader->scratch, name)), entry->source);
    if (found != NO_NUMBER)
        take_terrain(art, entry, atlas, &terrains[found], autotile);
}

static void load_autotile(struct art_loader *art, const struct section *section,
                          struct autotile *autotile)
{
    struct loader *loader = art->loader;
    const struct entry *joins = section_key(section, "joins");
    autotile->salt = section_salt(section, 0);
    autotile->of = read_selector(loader, section_key(section, "of"));
    autotile->joins = joins ? read_selector(loader, joins) : autotile->of;
    autotile->outside_joins = read_boolean(loader, section_key(section, "outside"), true);
    autotile->layer = read_drawing_layer(art, section_key(section, "layer"));
    section_either(loader, section, "terrain", "sheet");
    section_either(loader, section, "terrain", "layout");
    if (section_key(section, "terrain")) {
        load_terrain(art, section_key(section, "terrain"), autotile);
    } else if (section_key(section, "sheet") && section_key(section, "layout")) {
        load_sheet(art, section, autotile);
    } else if (!section->is_damaged && !loader->incomplete) {
        LOAD_ERROR(loader, section->source, "[%s] needs 'sheet' and 'layout', or 'terrain'",
                   section->title);
        LOAD_HINT(loader, "the layouts are blob-12x4, blob-7x7, edges-4x4, corners-4x4 and a2");
    }
}

void load_autotiles(struct art_loader *art)
{
    const section_list sections = sections_of(art->loader, &autotile_section);
    if (sections.count > 0)
        loader_limit(art->loader, sections.at[sections.count - 1]->source, "[autotile] sections",
                     sections.count, MAX_RULES);
    struct autotile *autotiles = KEEP_NEW(art->loader, struct autotile, sections.count);
    for (size_t i = 0; i < sections.count; i++)
        load_autotile(art, sections.at[i], &autotiles[i]);
    art->art->autotiles = autotiles;
    art->art->autotile_count = (uint32_t)sections.count;
}
