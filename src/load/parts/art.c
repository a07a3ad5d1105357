/* [atlas], `image` and `sprite`: which pixels each face shows. */
#include <string.h>

#include "load/files.h"
#include "load/parts/parts.h"
#include "load/steps.h"

enum { DEFAULT_TILE_SIDE = 16 };

static const struct key keys[] = {
    {"image", .is_required = true},
    {.name = "tile-size"},
    {.name = "margin"},
    {.name = "spacing"},
    {.name = "transparent"},
    {0},
};

const struct section_kind atlas_section = {"atlas", NAME_ALWAYS, keys, NULL};

/* It has no pixels after an error. */
static struct atlas *add_atlas(struct loader *loader, const struct entry *entry)
{
    struct atlas *atlas = &loader->atlases[loader->scenario->atlas_count++];
    if (!entry)
        return atlas;
    atlas->source = entry->source;
    atlas->path = read_path(loader, entry);
    const struct image image = load_image(loader, atlas->path, entry->source);
    atlas->width = image.width;
    atlas->height = image.height;
    atlas->pixels = image.pixels;
    return atlas;
}

/* Works on a copy, since other atlases may share the file. */
static void clear_transparent(struct loader *loader, struct atlas *atlas)
{
    const size_t count = (size_t)atlas->width * (size_t)atlas->height;
    loader_charge(loader, atlas->source, count * sizeof *atlas->pixels);
    struct pixel *pixels = KEEP_NEW(loader, struct pixel, count);
    for (size_t i = 0; i < count; i++)
        if (memcmp(&atlas->pixels[i], &atlas->transparent, offsetof(struct pixel, alpha)) != 0)
            pixels[i] = atlas->pixels[i];
    atlas->pixels = pixels;
}

static void load_atlas(struct loader *loader, const struct section *section)
{
    const struct scenario *scenario = loader->scenario;
    const size_t errors = loader->messages->errors;
    names_add(loader, &loader->atlas_names, section->name, scenario->atlas_count);
    struct atlas *atlas = add_atlas(loader, section_key(section, "image"));
    atlas->name = section->name;
    struct size tile = read_size(loader, section_key(section, "tile-size"), MAX_TILE_SIDE, true);
    if (tile.width == 0)
        tile = (struct size){scenario->tile_width, scenario->tile_height};
    atlas->tile_width = tile.width ? tile.width : DEFAULT_TILE_SIDE;
    atlas->tile_height = tile.height ? tile.height : DEFAULT_TILE_SIDE;
    const struct range gap = {0, MAX_TILE_SIDE};
    atlas->margin = read_integer(loader, section_key(section, "margin"), gap, 0);
    atlas->spacing = read_integer(loader, section_key(section, "spacing"), gap, 0);
    atlas->has_transparent =
        read_color(loader, section_key(section, "transparent"), &atlas->transparent);
    if (!atlas->pixels || loader->messages->errors > errors)
        return;
    atlas->columns = tiles_along(atlas->width, atlas->tile_width, atlas->margin, atlas->spacing);
    atlas->rows = tiles_along(atlas->height, atlas->tile_height, atlas->margin, atlas->spacing);
    if (atlas->columns == 0 || atlas->rows == 0)
        LOAD_ERROR(loader, atlas->source, "this image is %dx%d, too small for a tile of %dx%d",
                   atlas->width, atlas->height, atlas->tile_width, atlas->tile_height);
    if (atlas->has_transparent)
        clear_transparent(loader, atlas);
}

void load_atlases(struct loader *loader)
{
    size_t room = 0;
    for (size_t i = 0; i < loader->sections.count; i++)
        room += loader->sections.at[i]->kind == &atlas_section ||
                section_key(loader->sections.at[i], "image");
    loader->scenario->atlases = loader->atlases = KEEP_NEW(loader, struct atlas, room);
    const section_list sections = sections_of(loader, &atlas_section);
    for (size_t i = 0; i < sections.count; i++)
        load_atlas(loader, sections.at[i]);
}

/* The top left corner of the box round a shape, within its turned picture. */
static struct position turned_corner(const struct part_draft *draft, uint32_t pose)
{
    const struct box box = draft->box;
    uint32_t margins[SIDES] = {
        (uint32_t)box.y, (uint32_t)(draft->picture.width - box.x - box.width),
        (uint32_t)(draft->picture.height - box.y - box.height), (uint32_t)box.x};
    if (pose_flips(pose)) {
        margins[WEST] = margins[EAST];
        margins[EAST] = (uint32_t)box.x;
    }
    return (struct position){(int32_t)margins[(WEST + SIDES - pose_turn(pose)) % SIDES],
                             (int32_t)margins[(NORTH + SIDES - pose_turn(pose)) % SIDES]};
}

/*
 * Lays the picture over the atlas, with its top left corner on `art.sprite`. If `is_turned`, the
 * atlas shows this orientation; if not, it shows the first. False if the picture reaches outside.
 */
static bool paint(struct loader *loader, const struct orientation *orientation, struct art art,
                  bool is_turned)
{
    const struct part_draft *draft = &loader->drafts[orientation->part];
    const uint32_t pose = orientation_pose(orientation);
    const struct position corner = turned_corner(draft, pose);
    const int32_t columns = art.atlas->columns, first = (int32_t)art.sprite;
    if (!is_turned) {
        art.turn = pose_turn(pose);
        art.flip = pose_flips(pose);
    }
    for (uint32_t f = 0; f < orientation->face_count; f++) {
        struct face *face = &loader->faces.at[orientation->first_face + f];
        if (!is_own_look(face))
            continue;
        struct position at = {corner.x + face->x, corner.y + face->y};
        if (!is_turned)
            at = turn_back(at, draft->picture, pose);
        if (first % columns + at.x >= columns || first / columns + at.y >= art.atlas->rows)
            return false;
        face->art = art;
        face->art.sprite = (uint32_t)(first + at.y * columns + at.x);
    }
    return true;
}

static void paint_part(struct loader *loader, uint32_t number, const struct atlas *atlas,
                       number_list sprites, struct source source)
{
    const struct part *part = &loader->parts[number];
    for (uint32_t i = 0; i < part->orientation_count; i++) {
        const struct art art = {.atlas = atlas, .sprite = sprites.at[sprites.count > 1 ? i : 0]};
        if (paint(loader, &loader->orientations.at[part->first_orientation + i], art,
                  sprites.count > 1))
            continue;
        LOAD_ERROR(loader, source, "%s %u %s atlas '%s'",
                   part->is_piece ? "the art at sprite" : "sprite", art.sprite,
                   part->is_piece ? "reaches past the side of" : "is not in", atlas->name);
        LOAD_HINT(loader, "the atlas has %d columns and %d rows of %dx%d: sprites 0 to %d",
                  atlas->columns, atlas->rows, atlas->tile_width, atlas->tile_height,
                  atlas->columns * atlas->rows - 1);
        return;
    }
}

static void load_own_image(struct loader *loader, uint32_t part, const struct entry *entry)
{
    const struct size cells = loader->drafts[part].picture;
    struct atlas *atlas = add_atlas(loader, entry);
    if (!atlas->pixels)
        return;
    if (atlas->width % cells.width || atlas->height % cells.height) {
        LOAD_ERROR(loader, entry->source,
                   "this image is %dx%d pixels, which does not divide into %dx%d cells",
                   atlas->width, atlas->height, cells.width, cells.height);
        return;
    }
    atlas->columns = cells.width;
    atlas->rows = cells.height;
    atlas->tile_width = atlas->width / cells.width;
    atlas->tile_height = atlas->height / cells.height;
    loader_limit(loader, entry->source, "pixels along a side of a tile",
                 (uint64_t)MAX(atlas->tile_width, atlas->tile_height), MAX_TILE_SIDE);
    uint32_t corner = 0;
    paint_part(loader, part, atlas, (number_list){&corner, 1, 1}, entry->source);
}

static void load_sprites(struct loader *loader, uint32_t part, const struct entry *entry)
{
    const token_list words = read_list(loader, entry);
    if (words.count < 2) {
        LOAD_ERROR(loader, entry->source, "'sprite' takes the name of an atlas, then a number");
        return;
    }
    const uint32_t found =
        names_require(loader, &loader->atlas_names, "atlas", words.at[0].text, *words.at[0].source);
    number_list sprites = {0};
    const struct range allowed = {0, MAX_PIXELS};
    for (size_t i = 1; i < words.count; i++)
        SCRATCH_PUSH(loader, sprites,
                     (uint32_t)token_integer(loader, "sprite", words.at[i], allowed));
    if (!check_per_orientation(loader, part, entry, words.count - 1) || found == NO_NUMBER)
        return;
    const struct atlas *atlas = &loader->atlases[found];
    if (atlas->columns > 0 && atlas->rows > 0)
        paint_part(loader, part, atlas, sprites, entry->source);
    if (found == 0)
        loader->drafts[part].sprites = sprites;
}

void load_art(struct loader *loader, uint32_t part)
{
    static const char *const own_keys[] = {"image", "sprite", "index"};
    const struct part_draft *draft = &loader->drafts[part];
    const struct entry *image = section_key(draft->section, "image");
    const struct entry *sprite = section_key(draft->section, "sprite");
    section_either(loader, draft->section, "image", "sprite");
    if (draft->has_own_look && image)
        load_own_image(loader, part, image);
    else if (draft->has_own_look && sprite)
        load_sprites(loader, part, sprite);
    for (size_t i = 0; i < COUNT_OF(own_keys) && !draft->has_own_look && !draft->is_doubtful; i++) {
        const struct entry *entry = section_key(draft->section, own_keys[i]);
        if (entry) {
            LOAD_ERROR(loader, entry->source, "'%s' does nothing for a piece made only of tiles",
                       own_keys[i]);
            LOAD_HINT(loader, "a '*' in its shape is a cell with the piece's own look");
        }
    }
}

void settle_tile_size(struct loader *loader)
{
    struct scenario *scenario = loader->scenario;
    if (scenario->tile_width > 0)
        return;
    const bool has_art = scenario->atlas_count > 0;
    scenario->tile_width = has_art ? scenario->atlases[0].tile_width : DEFAULT_TILE_SIDE;
    scenario->tile_height = has_art ? scenario->atlases[0].tile_height : DEFAULT_TILE_SIDE;
}
