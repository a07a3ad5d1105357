/* [atlas]: an image that is cut into sprites, or a Tiled tile set. */
#include <string.h>

#include "formats/tiled/tileset_file.h"
#include "io/path.h"
#include "load/art/art.h"
#include "load/files.h"
#include "load/steps.h"

/* A tile set says all this itself. */
static const char *const image_keys[] = {"image",       "tile-size", "margin", "spacing",
                                         "transparent", "offset",    NULL};

static const struct key keys[] = {
    {"image", .replaces = KEY_NAMES("tileset")},
    {"tileset", .replaces = image_keys},
    {.name = "tile-size"},
    {.name = "margin"},
    {.name = "spacing"},
    {.name = "transparent"},
    {.name = "overhang"},
    {.name = "offset"},
    {0},
};

const struct section_kind atlas_section = {"atlas", NAME_ALWAYS, keys, NULL};

/* Drawn tiles look best at these. */
static struct size usual_tile_size(const struct map *map)
{
    static const struct size sizes[] = {[GRID_SQUARE] = {16, 16},
                                        [GRID_ISOMETRIC] = {64, 32},
                                        [GRID_HEX] = {42, 48},
                                        [GRID_HEX_FLAT] = {48, 42}};
    return sizes[map->grid];
}

static void open_image(struct loader *loader, struct atlas *atlas)
{
    const struct image image = load_image(loader, atlas->path, atlas->source);
    atlas->width = image.width;
    atlas->height = image.height;
    atlas->pixels = image.pixels;
}

struct atlas *add_image_atlas(struct loader *loader, const struct entry *entry)
{
    struct atlas *atlas = &loader->atlases[loader->scenario->atlas_count++];
    atlas->overhangs = loader->scenario->map.grid != GRID_SQUARE;
    if (!entry)
        return atlas;
    atlas->source = entry->source;
    atlas->path = read_path(loader, entry);
    if (!loader->skips_art)
        open_image(loader, atlas);
    return atlas;
}

/* As in Tiled, only opaque pixels match. It copies them, as atlases may share a file. */
static void clear_transparent(struct loader *loader, struct atlas *atlas)
{
    const size_t count = (size_t)atlas->width * (size_t)atlas->height;
    struct pixel color = atlas->transparent;
    color.alpha = UINT8_MAX;
    loader_charge(loader, atlas->source, count * sizeof *atlas->pixels);
    struct pixel *pixels = KEEP_NEW(loader, struct pixel, count);
    for (size_t i = 0; i < count; i++)
        if (memcmp(&atlas->pixels[i], &color, sizeof color) != 0)
            pixels[i] = atlas->pixels[i];
    atlas->pixels = pixels;
}

static void read_grid(struct loader *loader, const struct section *section, struct atlas *atlas)
{
    const struct scenario *scenario = loader->scenario;
    struct size tile = read_size(loader, section_key(section, "tile-size"), MAX_TILE_SIDE, true);
    if (tile.width == 0)
        tile = (struct size){scenario->tile_width, scenario->tile_height};
    tile = tile.width ? tile : usual_tile_size(&scenario->map);
    atlas->tile_width = tile.width;
    atlas->tile_height = tile.height;
    const struct range gap = {0, MAX_TILE_SIDE};
    atlas->margin = read_integer(loader, section_key(section, "margin"), gap, 0);
    atlas->spacing = read_integer(loader, section_key(section, "spacing"), gap, 0);
    const struct point offset = read_offset(loader, section_key(section, "offset"));
    atlas->offset_x = offset.x;
    atlas->offset_y = offset.y;
    atlas->has_transparent =
        read_color(loader, section_key(section, "transparent"), &atlas->transparent);
}

static struct cutout cut_out(struct loader *loader, const struct atlas *atlas,
                             const struct tileset_image *tile)
{
    const struct image image = load_image(loader, tile->path, atlas->source);
    const struct box part =
        tile->part.width ? tile->part : (struct box){0, 0, image.width, image.height};
    if (!image.pixels)
        return (struct cutout){0};
    if (MIN(part.x, part.y) < 0 || part.height < 1 || part.width > image.width - part.x ||
        part.height > image.height - part.y) {
        LOAD_ERROR(loader, atlas->source, "tile %u of this tile set reaches past its image",
                   tile->id);
        return (struct cutout){0};
    }
    loader_limit(loader, atlas->source, "pixels along a side of a tile",
                 (uint64_t)MAX(part.width, part.height), MAX_TILE_SIDE);
    return (struct cutout){image.pixels + (ptrdiff_t)part.y * image.width + part.x, image.width,
                           part.width, part.height};
}

static void load_collection(struct loader *loader, struct atlas *atlas)
{
    const struct tileset_file *file = atlas->tileset;
    uint32_t count = 0;
    for (uint32_t i = 0; i < file->image_count; i++)
        count = MAX(count, file->images[i].id + 1);
    if (count == 0)
        LOAD_ERROR(loader, atlas->source, "this tile set has no image");
    loader_limit(loader, atlas->source, "tile ids in a collection of images", count, MAX_FACES);
    loader_charge(loader, atlas->source, count * sizeof(struct cutout));
    struct cutout *sprites = KEEP_NEW(loader, struct cutout, count);
    const size_t errors = loader->messages->errors;
    for (uint32_t i = 0; i < file->image_count; i++)
        sprites[file->images[i].id] = cut_out(loader, atlas, &file->images[i]);
    atlas->collection = sprites;
    atlas->columns = loader->messages->errors == errors ? (int32_t)count : 0;
    atlas->rows = 1;
}

static void load_tileset(struct loader *loader, const struct section *section, struct atlas *atlas)
{
    const struct entry *entry = section_key(section, "tileset");
    for (const char *const *key = image_keys; *key; key++)
        section_either(loader, section, "tileset", *key);
    atlas->source = entry->source;
    if (loader->skips_art)
        return;
    const char *path = read_path(loader, entry);
    list_file(loader, path, entry->source);
    const struct tileset_file *file = atlas->tileset =
        read_tileset_file(path, entry->source, loader->arena, loader->work.clock, loader->messages);
    if (!file)
        return;
    loader_limit(
        loader, entry->source, "pixels along a side of a tile, or between two",
        (uint64_t)MAX(MAX(file->tile_width, file->tile_height), MAX(file->margin, file->spacing)),
        MAX_TILE_SIDE);
    atlas->path = file->image;
    atlas->tile_width = MAX(file->tile_width, 1);
    atlas->tile_height = MAX(file->tile_height, 1);
    atlas->margin = file->margin;
    atlas->spacing = file->spacing;
    atlas->offset_x = file->offset_x;
    atlas->offset_y = file->offset_y;
    atlas->has_transparent = file->has_transparent;
    atlas->transparent = file->transparent;
    if (file->image)
        open_image(loader, atlas);
    else
        load_collection(loader, atlas);
}

static void load_atlas(struct loader *loader, const struct section *section)
{
    const size_t errors = loader->messages->errors;
    names_add(loader, &loader->atlas_names, section->name, loader->scenario->atlas_count);
    struct atlas *atlas = add_image_atlas(loader, section_key(section, "image"));
    atlas->name = section->name;
    read_grid(loader, section, atlas);
    if (section_key(section, "tileset"))
        load_tileset(loader, section, atlas);
    else if (!atlas->path && !section->is_damaged && !loader->incomplete)
        LOAD_ERROR(loader, section->source, "[%s] needs 'image' or 'tileset'", section->title);
    atlas->overhangs = read_boolean(loader, section_key(section, "overhang"),
                                    atlas->overhangs || atlas->offset_x || atlas->offset_y);
    const struct entry *offset = section_key(section, "offset");
    if (offset && !atlas->overhangs && (atlas->offset_x || atlas->offset_y))
        LOAD_ERROR(loader, offset->source, "'offset' does nothing with 'overhang = no'");
    if (!atlas->pixels || loader->messages->errors > errors)
        return;
    atlas->rows = tiles_along(atlas->height, atlas->tile_height, atlas->margin, atlas->spacing);
    if (atlas->rows > 0)
        atlas->columns =
            tiles_along(atlas->width, atlas->tile_width, atlas->margin, atlas->spacing);
    if (atlas->columns == 0)
        LOAD_ERROR(loader, atlas->source, "this image is %dx%d, too small for a tile of %dx%d",
                   atlas->width, atlas->height, atlas->tile_width, atlas->tile_height);
    if (atlas->has_transparent)
        clear_transparent(loader, atlas);
}

/* The tiles of a Tiled or LDtk sample are known by their sprites, so it needs the art. */
static bool has_tiled_sample(struct loader *loader)
{
    const section_list samples = sections_of(loader, &sample_section);
    for (size_t s = 0; s < samples.count; s++) {
        const struct entry *files = section_key(samples.at[s], "file");
        for (size_t f = 0; files && f < files->lines.count; f++) {
            const char *name = unquote(loader, files->lines.at[f].text);
            if (!path_has_ending(name, ".txt") && !path_has_ending(name, ".csv") &&
                !path_has_ending(name, ".png") && !path_has_ending(name, ".vox"))
                return true;
        }
    }
    return false;
}

void load_atlases(struct loader *loader)
{
    size_t room = sections_of(loader, &autotile_section).count;
    for (size_t i = 0; i < loader->sections.count; i++)
        room += loader->sections.at[i]->kind == &atlas_section ||
                section_key(loader->sections.at[i], "image");
    loader->scenario->atlases = loader->atlases = KEEP_NEW(loader, struct atlas, room);
    loader->skips_art = loader->request->without_art && !has_tiled_sample(loader);
    const section_list sections = sections_of(loader, &atlas_section);
    for (size_t i = 0; i < sections.count; i++)
        load_atlas(loader, sections.at[i]);
}

void settle_tile_size(struct loader *loader)
{
    struct scenario *scenario = loader->scenario;
    if (scenario->tile_width > 0)
        return;
    /* Art that overhangs says little of the size of a cell. */
    const struct atlas *first = NULL;
    for (uint32_t a = scenario->atlas_count; a-- > 0;)
        if (scenario->atlases[a].tile_width > 0 &&
            (!first || first->overhangs || !scenario->atlases[a].overhangs))
            first = &scenario->atlases[a];
    scenario->tile_width = first ? first->tile_width : usual_tile_size(&scenario->map).width;
    scenario->tile_height = first ? first->tile_height : usual_tile_size(&scenario->map).height;
    if (first && scenario->map.grid == GRID_ISOMETRIC)
        scenario->tile_height = MAX(MIN(first->tile_height, first->tile_width / 2), 1);
    else if (first && first->overhangs && scenario->map.grid == GRID_SQUARE)
        scenario->tile_width = scenario->tile_height = MIN(first->tile_width, first->tile_height);
}

const struct atlas *read_atlas_words(struct loader *loader, const struct entry *entry,
                                     const char *rest, token_list *words)
{
    const token_list all = read_list(loader, entry);
    *words = (token_list){0};
    if (entry && all.count < 2)
        LOAD_ERROR(loader, entry->source, "'%s' takes the name of an atlas, then %s",
                   entry->key->name, rest);
    if (all.count < 2)
        return NULL;
    *words = (token_list){all.at + 1, all.count - 1, all.count - 1};
    const uint32_t found =
        names_require(loader, &loader->atlas_names, "atlas", all.at[0].text, *all.at[0].source);
    return found == NO_NUMBER ? NULL : &loader->atlases[found];
}

bool atlas_has(const struct atlas *atlas, uint32_t sprite)
{
    return sprite < (uint32_t)(atlas->columns * atlas->rows) &&
           (!atlas->collection || atlas->collection[sprite].pixels);
}

void hint_sprites(struct loader *loader, const struct atlas *atlas)
{
    if (atlas->collection)
        LOAD_HINT(loader,
                  "its tile set is a collection of images, in which a sprite is a tile's id");
    else
        LOAD_HINT(loader,
                  "the atlas has %d columns and %d rows of %dx%d: sprites 0 to %d, which "
                  "'inlay tileset --sprites' draws",
                  atlas->columns, atlas->rows, atlas->tile_width, atlas->tile_height,
                  atlas->columns * atlas->rows - 1);
}

uint32_t token_sprite(struct loader *loader, const struct atlas *atlas, struct token word)
{
    const uint32_t sprite =
        (uint32_t)token_integer(loader, "sprite", word, (struct range){0, MAX_PIXELS});
    if (!atlas || atlas->columns == 0 || atlas_has(atlas, sprite))
        return sprite;
    LOAD_ERROR(loader, *word.source, "sprite %u is not in atlas '%s'", sprite, atlas->name);
    hint_sprites(loader, atlas);
    return 0;
}
