/* `image`, `sprite` and the first of `variants`: which pixels each face shows. */
#include "load/art/art.h"
#include "load/parts/parts.h"

/* A piece's art has the rows of each storey under those of the storey below. */
static struct position unturned_place(const struct part_draft *draft, uint32_t pose, uint32_t cell)
{
    const struct point at = draft->shapes[pose].cells[cell].drawn;
    return (struct position){at.x, at.z * draft->picture.height + at.y};
}

/* The same in the art of one orientation. On hexagons that starts at the least column and row. */
static struct position turned_place(const struct map *map, const struct part_draft *draft,
                                    uint32_t pose, uint32_t cell, struct point corner)
{
    const struct point at = point_plus(
        corner, position_shifted(map, (struct point){0}, draft->shapes[pose].cells[cell].at));
    return (struct position){at.x, at.z * turn_size(draft->picture, pose).height + at.y};
}

/* Where the corner of the box round a shape lies in the art of that pose. */
static struct point corner_of_art(const struct map *map, const struct part_draft *draft,
                                  uint32_t pose)
{
    if (!map_is_of_hexagons(map)) {
        const struct box box =
            box_in_pose(draft->box, draft->picture.width, draft->picture.height, pose);
        return (struct point){box.x, box.y, 0};
    }
    struct point least = {INT32_MAX, INT32_MAX, 0};
    for (uint32_t c = 0; c < draft->shapes[pose].count; c++) {
        const struct point at =
            position_shifted(map, (struct point){0}, draft->shapes[pose].cells[c].at);
        least = (struct point){MIN(least.x, at.x), MIN(least.y, at.y), 0};
    }
    return point_times(least, -1);
}

/*
 * Lays the picture over the atlas, with its top left corner on `art.sprite`. If `is_turned`, the
 * atlas shows this orientation; if not, it shows the first. False if the picture reaches outside.
 * An atlas without columns is only noted, which is all that indices need.
 */
static bool paint(struct loader *loader, const struct orientation *orientation, struct art art,
                  bool is_turned)
{
    const struct part_draft *draft = &loader->drafts[orientation->part];
    const struct map *map = &loader->scenario->map;
    const uint32_t pose = lattice_pose_of(map->lattice, orientation);
    const struct point corner = corner_of_art(map, draft, pose);
    const int32_t columns = art.atlas->columns, first = (int32_t)art.sprite;
    if (!is_turned) {
        art.turn = orientation->turn;
        art.flip = orientation->flip;
    }
    for (uint32_t f = 0; f < orientation->face_count; f++) {
        struct face *face = &loader->faces.at[orientation->first_face + f];
        if (!is_own_look(face))
            continue;
        const struct position at =
            is_turned ? turned_place(map, draft, pose, f, corner) : unturned_place(draft, pose, f);
        face->art = art;
        face->art.sprite = (uint32_t)(first + (int64_t)at.y * columns + at.x);
        if (columns > 0 &&
            (first % columns + at.x >= columns || first / columns + at.y >= art.atlas->rows ||
             !atlas_has(art.atlas, face->art.sprite)))
            return false;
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
        hint_sprites(loader, atlas);
        return;
    }
}

static void load_own_image(struct loader *loader, uint32_t part, const struct entry *entry)
{
    const struct part_draft *draft = &loader->drafts[part];
    const struct size cells = {draft->picture.width, draft->picture.height * draft->storeys};
    struct atlas *atlas = add_image_atlas(loader, entry);
    uint32_t corner = 0;
    if (loader->skips_art)
        paint_part(loader, part, atlas, (number_list){&corner, 1, 1}, entry->source);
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
    paint_part(loader, part, atlas, (number_list){&corner, 1, 1}, entry->source);
}

/* A face is left with the first variant, which also serves as its index. */
static void load_sprites(struct loader *loader, uint32_t part, const struct entry *entry,
                         bool are_variants)
{
    token_list words;
    const struct atlas *atlas =
        read_atlas_words(loader, entry, are_variants ? "numbers" : "a number", &words);
    if (words.count == 0)
        return;
    if (are_variants)
        read_lottery(loader, entry, words);
    number_list sprites = {0};
    for (size_t i = 0; i < words.count; i++)
        SCRATCH_PUSH(loader, sprites, token_sprite(loader, NULL, words.at[i]));
    sprites.count = are_variants ? 1 : sprites.count;
    if (!check_per_orientation(loader, part, entry, sprites.count) || !atlas)
        return;
    for (size_t i = words.count; are_variants && i-- > 1;)
        paint_part(loader, part, atlas, (number_list){&sprites.at[i], 1, 1}, *words.at[i].source);
    paint_part(loader, part, atlas, sprites, entry->source);
    if (atlas == loader->atlases)
        loader->drafts[part].sprites = sprites;
}

void load_art(struct loader *loader, uint32_t part)
{
    static const char *const own_keys[] = {"image", "sprite", "variants", "model", "index"};
    const struct part_draft *draft = &loader->drafts[part];
    const struct entry *image = section_key(draft->section, "image");
    const struct entry *sprite = section_key(draft->section, "sprite");
    const struct entry *variants = section_key(draft->section, "variants");
    section_either(loader, draft->section, "image", "sprite");
    section_either(loader, draft->section, image ? "image" : "sprite", "variants");
    if (draft->has_own_look && image)
        load_own_image(loader, part, image);
    else if (draft->has_own_look && (sprite || variants))
        load_sprites(loader, part, sprite ? sprite : variants, !sprite);
    for (size_t i = 0; i < COUNT_OF(own_keys) && !draft->has_own_look && !draft->is_doubtful; i++) {
        const struct entry *entry = section_key(draft->section, own_keys[i]);
        if (entry) {
            LOAD_ERROR(loader, entry->source, "'%s' does nothing for a piece made only of tiles",
                       own_keys[i]);
            LOAD_HINT(loader, "a '*' in its shape is a cell with the piece's own look");
        }
    }
}
