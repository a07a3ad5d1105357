#include "render/numbered.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/lettering.h"
#include "render/pixels.h"

/* In pixels, before the scale. */
enum { LETTER_DOT = 2, TEXT_HEIGHT = LINE * LETTER_DOT, GAP = 6, LEAST_SIDE = 48, CHECKER = 6 };

enum {
    COLLECTION_COLUMNS = 16,
    LONGEST_NAME = 64,
    DARK_CHECKER = 0x585B68,
    LIGHT_CHECKER = 0x686B78
};

/* The part of the page for one atlas: its name, and under that a grid of slots. */
struct atlas_panel {
    const struct atlas *atlas;
    LIST(uint32_t) ids; /* of a collection, which may have gaps. Elsewhere slot i has sprite i */
    int32_t count, columns;
    struct point own, shown; /* the size that holds any sprite: in the atlas, and on the page */
    struct point slot;       /* that of a sprite with its number and the gaps after them */
    int64_t top;
};

struct numbered_page {
    struct atlas_panel *panels;
    size_t count;
    int64_t width, height;
    int32_t scale;
};

/* False when memory runs out. */
static bool list_sprites(struct atlas_panel *panel)
{
    const struct atlas *atlas = panel->atlas;
    panel->count = atlas->columns * atlas->rows;
    panel->columns = atlas->columns;
    panel->own = (struct point){atlas->tile_width, atlas->tile_height, 0};
    if (!atlas->collection)
        return true;
    panel->own = (struct point){1, 1, 0};
    for (uint32_t id = 0; id < (uint32_t)panel->count; id++) {
        const struct cutout sprite = atlas->collection[id];
        panel->own =
            (struct point){MAX(panel->own.x, sprite.width), MAX(panel->own.y, sprite.height), 0};
        if (sprite.pixels && !LIST_PUSH(panel->ids, id))
            return false;
    }
    panel->count = (int32_t)panel->ids.count;
    panel->columns = MAX(MIN(panel->count, COLLECTION_COLUMNS), 1);
    return true;
}

/* Puts a panel at the bottom of the page. */
static void place_panel(struct numbered_page *page, struct atlas_panel *panel,
                        const struct drawing *drawing)
{
    const struct atlas *atlas = panel->atlas;
    const int32_t side = MAX(panel->own.x, panel->own.y), zoom = (LEAST_SIDE + side - 1) / side;
    panel->shown =
        (struct point){drawing->tile_width ? drawing->tile_width : zoom * panel->own.x,
                       drawing->tile_height ? drawing->tile_height : zoom * panel->own.y, 0};
    const int32_t digits = snprintf(NULL, 0, "%d", atlas->columns * atlas->rows - 1);
    panel->slot = (struct point){MAX(panel->shown.x, digits * ADVANCE * LETTER_DOT) + GAP,
                                 panel->shown.y + TEXT_HEIGHT + GAP, 0};
    const int64_t rows = (panel->count + panel->columns - 1) / panel->columns;
    const int64_t name_width =
        (int64_t)strnlen(atlas->name, LONGEST_NAME) * ADVANCE * LETTER_DOT + GAP;
    const int64_t grid_width = (int64_t)panel->columns * panel->slot.x;
    panel->top = page->height;
    page->width = MAX(page->width, GAP + MAX(name_width, grid_width));
    page->height += TEXT_HEIGHT + GAP + rows * panel->slot.y;
}

/* Row `y` of a sprite, from the left of its slot. A checkerboard shows where it is clear. */
static void draw_sprite_row(const struct atlas_panel *panel, struct cutout sprite, int32_t y,
                            uint8_t *row)
{
    const int32_t from_y = y * panel->own.y / panel->shown.y - (panel->own.y - sprite.height);
    for (int32_t x = 0; from_y >= 0 && x < panel->shown.x; x++, row += PIXELS_RGB) {
        const int32_t from_x = x * panel->own.x / panel->shown.x;
        if (from_x >= sprite.width)
            return;
        const uint32_t ground = (x / CHECKER + y / CHECKER) % 2 ? DARK_CHECKER : LIGHT_CHECKER;
        const struct pixel pixel = pixel_over(
            sprite.pixels[(ptrdiff_t)from_y * sprite.stride + from_x], pixel_rgb(ground));
        memcpy(row, &pixel, PIXELS_RGB);
    }
}

/* `y` counts from the top of the panel's first slots. */
static void draw_slots_row(const struct atlas_panel *panel, int32_t y, uint8_t *row)
{
    const int32_t first = y / panel->slot.y * panel->columns, within = y % panel->slot.y;
    for (int32_t slot = first; slot < MIN(first + panel->columns, panel->count); slot++) {
        const uint32_t sprite = panel->ids.at ? panel->ids.at[slot] : (uint32_t)slot;
        const int32_t x = GAP + (slot - first) * panel->slot.x;
        if (within < panel->shown.y) {
            draw_sprite_row(panel, atlas_sprite(panel->atlas, sprite), within,
                            row + (ptrdiff_t)x * PIXELS_RGB);
        } else {
            char number[sizeof "4294967295"];
            const int32_t digits = snprintf(number, sizeof number, "%u", sprite);
            write_letters((struct pen){row, LETTER_DOT, within - panel->shown.y}, x, number, digits,
                          INK);
        }
    }
}

static void fill_page_row(const void *data, size_t y, uint8_t *row)
{
    const struct numbered_page *page = data;
    const struct atlas_panel *panel = page->panels;
    for (size_t count = page->count; count > 1; count -= count / 2)
        panel += panel[count / 2].top <= (int64_t)y ? count / 2 : 0;
    const int32_t within = (int32_t)((int64_t)y - panel->top);
    fill_run(row, 0, (int32_t)page->width, PAPER);
    if (within >= TEXT_HEIGHT + GAP)
        draw_slots_row(panel, within - TEXT_HEIGHT - GAP, row);
    else if (within >= 0)
        write_letters((struct pen){row, LETTER_DOT, within}, GAP, panel->atlas->name,
                      (int32_t)strnlen(panel->atlas->name, LONGEST_NAME), GOLD);
    enlarge_row(row, (size_t)page->width, PIXELS_RGB, (size_t)page->scale);
}

static bool lay_out_page(struct numbered_page *page, const struct scenario *scenario,
                         const struct drawing *drawing, struct messages *messages)
{
    for (uint32_t a = 0; a < scenario->atlas_count; a++) {
        /* The image of one part has no name, and what is put together from an A2 sheet no file. */
        const struct atlas *atlas = &scenario->atlases[a];
        if (!atlas->name || !(atlas->path || atlas->tileset))
            continue;
        struct atlas_panel *panel = &page->panels[page->count++];
        panel->atlas = atlas;
        if (!list_sprites(panel))
            return messages_no_memory(messages);
        place_panel(page, panel, drawing);
    }
    if (page->count == 0) {
        messages_error(messages, FILE_SOURCE(scenario->path),
                       "these rules have no [atlas], and so no sprites to number");
        messages_hint(messages, "add [atlas NAME] with 'image = FILE'");
        return false;
    }
    return picture_fits((uint64_t)(page->width * page->scale),
                        (uint64_t)(page->height * page->scale), messages);
}

bool picture_of_sprite_numbers(struct stream *stream, const struct scenario *scenario,
                               const struct drawing *drawing, struct messages *messages)
{
    struct numbered_page page = {memory_new(scenario->atlas_count, sizeof *page.panels),
                                 .height = GAP, .scale = drawing_for(scenario, drawing).scale};
    if (!page.panels)
        return messages_no_memory(messages);
    const bool is_laid_out = lay_out_page(&page, scenario, drawing, messages);
    if (is_laid_out)
        png_save(stream, &(struct png_rows){.width = (uint32_t)(page.width * page.scale),
                                            .height = (uint32_t)(page.height * page.scale),
                                            .format = PIXELS_RGB,
                                            .fill = fill_page_row,
                                            .data = &page,
                                            .threads = drawing->threads,
                                            .repeats = (uint32_t)page.scale});
    for (size_t p = 0; p < page.count; p++)
        free(page.panels[p].ids.at);
    free(page.panels);
    return is_laid_out;
}
