#include "formats/ldtk/sheets.h"

#include "formats/ldtk/identifiers.h"
#include "formats/tiled/tileset_file.h"
#include "io/path.h"
#include "render/painter.h"
#include "scenario/art.h"

#define BAKED_ENDING "-ldtk.png"

enum { BAKED_COLUMNS = 16, MAX_BAKED_TILES = 1 << 20, FLIP_X = 1, FLIP_Y = 2 };

/* The sprites that no atlas has as LDtk needs them, on shelves. */
struct baked {
    int32_t columns, rows;
    int32_t column, row; /* where the next goes */
};

/* LDtk flips a tile, but does not turn or stretch it, and has no colour that stands for none. */
static bool can_point_at(const struct scenario *scenario, const struct art *art, int32_t grid)
{
    const struct atlas *atlas = art->atlas;
    return atlas && atlas->name && atlas->path && !atlas->has_transparent && art->turn % 2 == 0 &&
           atlas->tile_width == grid && atlas->tile_height == grid && !atlas->offset_x &&
           !atlas->offset_y && scenario->tile_width == grid && scenario->tile_height == grid &&
           atlas->margin < grid;
}

/* The IntGrid stands in for the plain colours of a hidden layer. */
static bool shows_nothing(const struct scenario *scenario, uint32_t sprite)
{
    if (sprite_art(scenario, sprite)->atlas)
        return false;
    const struct face *face = &scenario->faces[sprite];
    const struct part *part = &scenario->parts[part_shown(face)];
    const struct drawing_layer *layer = scenario->art->layers;
    while (layer->layer != face->layer)
        layer++;
    return !layer->is_visible || (part->has_color && part->color.alpha == 0);
}

static int32_t cells_up_to(int32_t pixels, int32_t cell)
{
    return pixels > 0 ? (pixels + cell - 1) / cell : 0;
}

/* The cells that a sprite reaches, with its own. */
static struct box cells_of(const struct scenario *scenario, uint32_t sprite)
{
    const struct box box = sprite_box(scenario, sprite);
    const int32_t left = cells_up_to(-box.x, scenario->tile_width);
    const int32_t up = cells_up_to(-box.y, scenario->tile_height);
    return (struct box){-left, -up,
                        left + MAX(cells_up_to(box.x + box.width, scenario->tile_width), 1),
                        up + MAX(cells_up_to(box.y + box.height, scenario->tile_height), 1)};
}

static struct ldtk_sprite bake(struct baked *baked, struct box cells)
{
    if (baked->column > 0 && baked->column + cells.width > BAKED_COLUMNS)
        *baked = (struct baked){baked->columns, baked->rows, 0, baked->rows};
    const struct ldtk_sprite sprite = {cells, baked->column, baked->row, .sheet = NO_NUMBER};
    baked->column += cells.width;
    baked->columns = MAX(baked->columns, baked->column);
    baked->rows = MAX(baked->rows, baked->row + cells.height);
    return sprite;
}

static bool add_sheet(struct ldtk_sheets *sheets, struct layout_job *job, struct names *names,
                      const struct atlas *atlas)
{
    const int32_t step = sheets->grid + atlas->spacing;
    struct ldtk_sheet *sheet = &sheets->at[sheets->count++];
    *sheet = (struct ldtk_sheet){*atlas, way_from_job(job, atlas->path),
                                 cells_up_to(atlas->width - 2 * atlas->margin, step),
                                 cells_up_to(atlas->height - 2 * atlas->margin, step)};
    sheet->atlas.name = ldtk_identifier(&job->arena, names, atlas->name);
    return sheet->image != NULL;
}

/* It depends on the rules alone, so the layouts of a batch share it. */
static bool write_baked(struct ldtk_sheets *sheets, struct layout_job *job, struct names *names,
                        struct baked baked)
{
    const struct scenario *scenario = job->scenario;
    const struct writing *writing = job->writing;
    struct drawing drawing = drawing_for(scenario, &writing->drawing);
    const char *stem = path_stem(&job->arena, scenario->path);
    const char *path = stem ? path_of_sheet(job, BAKED_ENDING) : NULL;
    uint32_t *grid = ARENA_NEW(&job->arena, uint32_t, (size_t)baked.columns * (size_t)baked.rows);
    if (!path || !grid)
        return messages_no_memory(writing->messages);
    for (uint32_t s = scenario->art->sprite_count; s-- > 1;) {
        struct ldtk_sprite *sprite = &sheets->sprites[s];
        if (sprite->sheet != NO_NUMBER)
            continue;
        sprite->sheet = sheets->count;
        grid[(size_t)(sprite->row - sprite->cells.y) * (size_t)baked.columns +
             (size_t)(sprite->column - sprite->cells.x)] = s;
    }
    drawing.tile_width = drawing.tile_height = sheets->grid / drawing.scale;
    if (!outputs_have_shared(writing->outputs, path)) {
        struct stream *stream = outputs_open(writing->outputs, path, writing->messages);
        if (!stream ||
            !picture_of_plane(stream, scenario, grid, baked.columns, baked.rows, &drawing,
                              writing->messages) ||
            !outputs_close(writing->outputs, writing->messages))
            return false;
        outputs_share(writing->outputs);
    }
    return add_sheet(sheets, job, names,
                     &(struct atlas){.name = stem,
                                     .path = path,
                                     .width = baked.columns * sheets->grid,
                                     .height = baked.rows * sheets->grid});
}

static bool tells_of_tiles(const struct tileset_file *tileset)
{
    static const char *const keys[] = {"type", "properties", "objectgroup", "animation"};
    const struct node *tiles = node_member(tileset->tree, "tiles");
    EACH_CHILD (tile, tiles)
        for (size_t k = 0; k < COUNT_OF(keys); k++)
            if (node_member(tile, keys[k]))
                return true;
    return node_member(tileset->tree, "properties") || tileset->terrain_count > 0;
}

static void warn_of_losses(const struct layout_job *job, const struct drawing *drawing, int grid)
{
    const struct scenario *scenario = job->scenario;
    if (drawing->tile_width != drawing->tile_height)
        messages_warning(job->writing->messages, FILE_SOURCE(job->path),
                         "LDtk has only square cells, so the art is stretched to %dx%d", grid,
                         grid);
    for (uint32_t a = 0; a < scenario->atlas_count; a++)
        if (scenario->atlases[a].tileset && tells_of_tiles(scenario->atlases[a].tileset))
            messages_warning(job->writing->messages, FILE_SOURCE(job->path),
                             "of %s only the art is kept: not its classes, properties, collision "
                             "shapes, animations or terrains",
                             path_name(scenario->atlases[a].tileset->path));
}

bool ldtk_sheets_init(struct ldtk_sheets *sheets, struct layout_job *job)
{
    const struct scenario *scenario = job->scenario;
    const struct drawing drawing = drawing_for(scenario, &job->writing->drawing);
    uint32_t *sheet_of = ARENA_NEW(&job->arena, uint32_t, scenario->atlas_count); /* from 1 */
    struct names names = {0};
    struct baked baked = {0};
    *sheets = (struct ldtk_sheets){
        MAX(drawing.tile_width, drawing.tile_height) * drawing.scale,
        ARENA_NEW(&job->arena, struct ldtk_sheet, scenario->atlas_count + 1),
        .sprites = ARENA_NEW(&job->arena, struct ldtk_sprite, scenario->art->sprite_count)};
    if (job->arena.failed)
        return messages_no_memory(job->writing->messages);
    warn_of_losses(job, &drawing, sheets->grid);
    for (uint32_t s = 1; s < scenario->art->sprite_count; s++) {
        const struct art *art = sprite_art(scenario, s);
        if (shows_nothing(scenario, s))
            continue;
        if (!can_point_at(scenario, art, sheets->grid)) {
            sheets->sprites[s] = bake(&baked, cells_of(scenario, s));
            if ((int64_t)baked.rows * baked.columns > MAX_BAKED_TILES)
                return messages_error(job->writing->messages, NO_SOURCE,
                                      "cannot write %s: its art is past the limit of %d tiles",
                                      job->path, MAX_BAKED_TILES);
            continue;
        }
        uint32_t *sheet = &sheet_of[art->atlas - scenario->atlases];
        if (!*sheet && !add_sheet(sheets, job, &names, art->atlas))
            return false;
        *sheet = *sheet ? *sheet : sheets->count;
        sheets->sprites[s] =
            (struct ldtk_sprite){{0, 0, 1, 1},
                                 (int32_t)art->sprite % art->atlas->columns,
                                 (int32_t)art->sprite / art->atlas->columns,
                                 *sheet - 1,
                                 (art->flip ? FLIP_X : 0U) ^ (art->turn ? FLIP_X | FLIP_Y : 0U)};
    }
    return baked.rows == 0 || write_baked(sheets, job, &names, baked);
}
