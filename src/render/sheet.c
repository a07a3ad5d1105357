#include "render/sheet.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/path.h"
#include "render/lettering.h"
#include "render/picture.h"
#include "render/pixels.h"

/* In pixels: all thumbnails fill about a screen, until that would make them too small to read. */
enum {
    SCREEN_AREA = 2000000,
    LARGEST_THUMBNAIL = 250000,
    SMALL_THUMBNAIL = 8000,
    MOST_THUMBNAIL_AREA = 12000000,
    LARGEST_TILE = 32,
    WIDE_CARD = 190 /* from here on, a dot of a letter is two pixels */
};

/* In dots and letters. */
enum { GAP = 6, FRAME = 2, LEAST_LETTERS = 16 };

enum { BAR = 0x3A5273 };

static struct picture_size size_with(const struct scenario *scenario, const struct drawing *drawing)
{
    const struct projection view = drawing_view(scenario, drawing);
    return projection_size(&view);
}

/* The tile that gives a thumbnail of about that area. Off squares it has halves and quarters. */
static int32_t fitting_tile(const struct scenario *scenario, int64_t area)
{
    const struct picture_size size = size_with(scenario, &(struct drawing){0});
    const int64_t own = scenario->tile_width, unit = size.width * size.height / own;
    int64_t tile = 1;
    while (tile < LARGEST_TILE && (2 * tile + 1) * (2 * tile + 1) * unit <= 4 * area * own)
        tile++;
    tile = tile > own ? tile - tile % own : tile;
    return (int32_t)(scenario->map.grid == GRID_SQUARE ? tile : MAX(tile - tile % 4, 4));
}

bool sheet_reserve_thumbnails(struct contact_sheet *sheet, struct arena *arena)
{
    const struct scenario *scenario = sheet->scenario;
    const int64_t count = (int64_t)sheet->count;
    const int64_t area =
        MIN(MAX(SCREEN_AREA / count, MIN(SMALL_THUMBNAIL, MOST_THUMBNAIL_AREA / count)),
            LARGEST_THUMBNAIL);
    const int32_t across = fitting_tile(scenario, area);
    int32_t down = MIN(MAX(across * scenario->tile_height / scenario->tile_width, 1), LARGEST_TILE);
    down += scenario->map.grid == GRID_SQUARE ? 0 : down % 2;
    const struct picture_size size =
        size_with(scenario, &(struct drawing){across, down, .scale = 1});
    int32_t shrink = 0, width, height;
    do {
        shrink++;
        width = (int32_t)((size.width + shrink - 1) / shrink);
        height = (int32_t)((size.height + shrink - 1) / shrink);
    } while ((int64_t)width * height > 2 * area);
    sheet->thumbnails.width = width;
    sheet->thumbnails.height = height;
    sheet->thumbnails.tile_width = across;
    sheet->thumbnails.tile_height = down;
    sheet->thumbnails.shrink = shrink;
    sheet->thumbnails.rgb =
        arena_new(arena, sheet->count * (size_t)width, (size_t)height * PIXELS_RGB);
    return sheet->thumbnails.rgb;
}

static uint8_t *thumbnail_row(const struct contact_sheet *sheet, size_t map, int32_t y)
{
    return sheet->thumbnails.rgb + (map * (size_t)sheet->thumbnails.height + (size_t)y) *
                                       (size_t)sheet->thumbnails.width * PIXELS_RGB;
}

/* The mean of a square of pixels, laid on a card. */
static void put_mean(const struct image *image, int32_t left, int32_t top, int32_t side,
                     uint8_t *rgb)
{
    uint64_t sums[PIXELS_RGB] = {0}, count = 0;
    for (int32_t y = top; y < MIN(top + side, image->height); y++)
        for (int32_t x = left; x < MIN(left + side, image->width); x++, count++) {
            const struct pixel pixel = pixel_over(*image_at(image, x, y), pixel_rgb(CARD));
            sums[0] += pixel.red;
            sums[1] += pixel.green;
            sums[2] += pixel.blue;
        }
    for (size_t c = 0; c < PIXELS_RGB; c++)
        rgb[c] = (uint8_t)(sums[c] / MAX(count, 1));
}

bool sheet_draw_thumbnail(const struct contact_sheet *sheet, const struct layout *layout,
                          struct clock *clock, struct messages *messages)
{
    const struct scenario *scenario = sheet->scenario;
    const struct drawing drawing = {sheet->thumbnails.tile_width, sheet->thumbnails.tile_height,
                                    .clock = clock};
    const struct picture_size size = size_with(scenario, &drawing);
    struct image image = {(int32_t)size.width, (int32_t)size.height, NULL};
    const size_t stride = (size_t)image.width * sizeof *image.pixels;
    image.pixels = memory_new((size_t)image.height, stride);
    if (!image.pixels)
        return messages_no_memory(messages);
    const bool is_drawn =
        picture_pixels(scenario, layout, &drawing, (uint8_t *)image.pixels, stride, messages);
    const int32_t shrink = sheet->thumbnails.shrink;
    for (int32_t y = 0; is_drawn && y < sheet->thumbnails.height; y++) {
        uint8_t *row = thumbnail_row(sheet, (size_t)(layout->seed - sheet->first_seed), y);
        for (int32_t x = 0; x < sheet->thumbnails.width; x++, row += PIXELS_RGB)
            put_mean(&image, x * shrink, y * shrink, shrink, row);
    }
    free(image.pixels);
    return is_drawn;
}

/* A measure that differs between maps, and so shows on each card, as a number and a bar. */
struct gauge {
    uint32_t measure;
    const char *label;
    int64_t least, most;
};

/* A heading, and below it the cards: a thumbnail, a line for the seed, and the gauges. */
struct sheet_page {
    const struct contact_sheet *sheet;
    const uint64_t *chosen;
    struct arena arena;
    struct gauge *gauges;
    int32_t gauge_count;
    const char **heading;
    size_t heading_count;
    int32_t dot, card_width, card_height, columns, top, width;
    int32_t gauge_dot, gauge_width, gauges_across;
};

static int32_t letters_in(int32_t width, int32_t dot)
{
    return (width / dot - 2 * FRAME + 1) / ADVANCE;
}

/* The label is on the left, cut short if need be, and the value on the right. */
static void draw_gauge(struct pen pen, int32_t width, const struct gauge *gauge, int64_t value)
{
    char text[24] = "none";
    if (value >= 0) {
        const int64_t unit = gauge->most / INT32_MAX + 1,
                      span = (gauge->most - gauge->least) / unit;
        const int64_t room = width - pen.dot;
        const int64_t bar = span > 0 ? (value - gauge->least) / unit * room / span : room;
        snprintf(text, sizeof text, "%" PRId64, value);
        if (pen.y >= pen.dot)
            fill_run(pen.row, 0, (int32_t)bar + pen.dot, BAR);
    }
    const int32_t length = (int32_t)strlen(text);
    write_letters(pen, FRAME * pen.dot, gauge->label, letters_in(width, pen.dot) - length - 1,
                  PALE_INK);
    write_letters(pen, width - (length * ADVANCE - 1 + FRAME) * pen.dot, text, length, INK);
}

/* `y` counts from the top of the first. */
static void draw_gauges(const struct sheet_page *page, size_t map, int32_t y, uint8_t *row)
{
    const int64_t *measures = &page->sheet->measures[map * page->sheet->name_count];
    const int32_t dot = page->gauge_dot, first = y / (LINE * dot) * page->gauges_across;
    for (int32_t g = first; g < MIN(first + page->gauges_across, page->gauge_count); g++) {
        draw_gauge((struct pen){row, dot, y % (LINE * dot)}, page->gauge_width, &page->gauges[g],
                   measures[page->gauges[g].measure]);
        row += (ptrdiff_t)(page->gauge_width + GAP * dot) * PIXELS_RGB;
    }
}

/* `y` counts from the top of the thumbnail, and `row` starts at the card. */
static void draw_card(const struct sheet_page *page, size_t map, int32_t y, uint8_t *row)
{
    const struct contact_sheet *sheet = page->sheet;
    const int32_t dot = page->dot, frame = FRAME * dot, below = y - sheet->thumbnails.height;
    const uint64_t seed = sheet->first_seed + map;
    const bool is_chosen = page->chosen && *page->chosen == seed;
    if (is_chosen && y >= -frame && y < page->card_height + frame)
        fill_run(row, -frame, page->card_width + 2 * frame, GOLD);
    if (y < 0 || y >= page->card_height)
        return;
    fill_run(row, 0, page->card_width, CARD);
    if (below >= 0 && below < LINE * dot) {
        char text[40];
        snprintf(text, sizeof text, "seed %" PRIu64 "%s", seed,
                 sheet->has_map[map] ? "" : ": no map");
        write_letters((struct pen){row, dot, below}, frame, text, letters_in(page->card_width, dot),
                      GOLD);
    } else if (sheet->has_map[map] && below < 0) {
        memcpy(row + (size_t)(page->card_width - sheet->thumbnails.width) / 2 * PIXELS_RGB,
               thumbnail_row(sheet, map, y), (size_t)sheet->thumbnails.width * PIXELS_RGB);
    } else if (sheet->has_map[map] && y < page->card_height - dot) {
        draw_gauges(page, map, below - LINE * dot, row);
    }
}

static void fill_sheet_row(const void *data, size_t number, uint8_t *row)
{
    const struct sheet_page *page = data;
    const int32_t dot = page->dot, gap = GAP * dot, y = (int32_t)number;
    fill_run(row, 0, page->width, PAPER);
    if (y < page->top) {
        const int32_t line = (y - gap) / (LINE * dot);
        if (y >= gap && (size_t)line < page->heading_count)
            write_letters((struct pen){row, dot, (y - gap) % (LINE * dot)}, gap,
                          page->heading[line], letters_in(page->width - 2 * gap, dot),
                          line ? PALE_INK : INK);
        return;
    }
    const int32_t pitch = page->card_height + gap;
    const size_t first = (size_t)((y - page->top) / pitch) * (size_t)page->columns;
    for (int32_t c = 0; c < page->columns && first + (size_t)c < page->sheet->count; c++)
        draw_card(page, first + (size_t)c, (y - page->top) % pitch - gap / 2,
                  row + (size_t)(gap + c * (page->card_width + gap)) * PIXELS_RGB);
}

/* The name of the section without its kind, unless another has that too. */
static const char *short_name(const struct contact_sheet *sheet, uint32_t measure)
{
    const char *name = strchr(sheet->names[measure], ' ');
    for (uint32_t m = 0; m < sheet->name_count; m++)
        if (m != measure && strcmp(strchr(sheet->names[m], ' '), name) == 0)
            return sheet->names[measure];
    return name + 1;
}

/* Whether the measure differs between maps. */
static bool find_range(const struct contact_sheet *sheet, struct gauge *gauge)
{
    bool has_none = false;
    for (size_t map = 0; map < sheet->count; map++) {
        const int64_t value = sheet->measures[map * sheet->name_count + gauge->measure];
        has_none |= sheet->has_map[map] && value < 0;
        if (sheet->has_map[map] && value >= 0) {
            gauge->least = MIN(gauge->least, value);
            gauge->most = MAX(gauge->most, value);
        }
    }
    return gauge->most >= 0 && (has_none || gauge->least < gauge->most);
}

/* Sets as many side by side as fit the card, which grows to fit one. Returns their height. */
static int32_t lay_out_gauges(struct sheet_page *page, int32_t dot)
{
    int32_t letters = 0;
    for (const struct gauge *gauge = page->gauges; gauge < page->gauges + page->gauge_count;
         gauge++)
        letters = MAX(letters, snprintf(NULL, 0, "%.14s %4" PRId64, gauge->label, gauge->most));
    const int32_t least = (letters * ADVANCE + 2 * FRAME) * dot, gap = GAP * dot;
    page->gauge_dot = dot;
    page->card_width = MAX(page->card_width, least);
    page->gauges_across = MAX(MIN((page->card_width + gap) / (least + gap), page->gauge_count), 1);
    page->gauge_width = (page->card_width + gap) / page->gauges_across - gap;
    return (page->gauge_count + page->gauges_across - 1) / page->gauges_across * LINE * dot;
}

static void lay_out_cards(struct sheet_page *page)
{
    const struct contact_sheet *sheet = page->sheet;
    const int32_t count = (int32_t)sheet->count;
    const int32_t letters = MAX(
        LEAST_LETTERS, snprintf(NULL, 0, "seed %" PRIu64, sheet->first_seed + sheet->count - 1));
    page->dot = sheet->thumbnails.width >= WIDE_CARD ? 2 : 1;
    const int32_t width = MAX(sheet->thumbnails.width, (letters * ADVANCE + 2 * FRAME) * page->dot);
    page->card_width = width;
    int32_t height = lay_out_gauges(page, page->dot);
    /* Many gauges are written small, so that the maps stand out. */
    if (2 * height > sheet->thumbnails.height) {
        page->card_width = width;
        height = lay_out_gauges(page, 1);
    }
    page->card_height = sheet->thumbnails.height + (LINE + 1) * page->dot + height;
    /* About as wide to its height as a screen, and then as narrow as those rows allow. */
    int64_t columns = 1;
    while (columns < count &&
           2 * columns * columns * page->card_width < 3 * (int64_t)count * page->card_height)
        columns++;
    const int32_t rows = (count + (int32_t)columns - 1) / (int32_t)columns;
    page->columns = (count + rows - 1) / rows;
    page->width = page->columns * (page->card_width + GAP * page->dot) + GAP * page->dot;
}

/* Goes on with the last line of the heading if there is room, but never with its title. */
static void add_to_heading(struct sheet_page *page, const char *text)
{
    const size_t room = (size_t)letters_in(page->width - 2 * GAP * page->dot, page->dot);
    const size_t count = page->heading_count;
    if (page->arena.failed)
        return;
    if (count > 1 && strlen(page->heading[count - 1]) + 2 + strlen(text) < room)
        page->heading[count - 1] =
            arena_format(&page->arena, "%s, %s", page->heading[count - 1], text);
    else
        page->heading[page->heading_count++] = text;
}

/* What all maps have alike is said once, in the heading. */
static bool lay_out(struct sheet_page *page)
{
    const struct contact_sheet *sheet = page->sheet;
    struct arena *arena = &page->arena;
    const char **alike = ARENA_NEW(arena, const char *, sheet->name_count);
    uint32_t alike_count = 0;
    page->gauges = ARENA_NEW(arena, struct gauge, sheet->name_count);
    page->heading = ARENA_NEW(arena, const char *, (size_t)sheet->name_count + 1);
    if (!alike || !page->gauges || !page->heading)
        return false;
    for (uint32_t m = 0; m < sheet->name_count; m++) {
        struct gauge gauge = {m, short_name(sheet, m), INT64_MAX, -1};
        const char *start = alike_count ? "" : "on each map: ";
        if (find_range(sheet, &gauge))
            page->gauges[page->gauge_count++] = gauge;
        else if (gauge.most < 0)
            alike[alike_count++] = arena_format(arena, "%s%s none", start, gauge.label);
        else
            alike[alike_count++] =
                arena_format(arena, "%s%s %" PRId64, start, gauge.label, gauge.most);
    }
    lay_out_cards(page);
    const char *title = path_stem(arena, sheet->scenario->path);
    add_to_heading(page, arena_format(arena, "%s, %s", title ? title : "",
                                      map_size_text(&sheet->scenario->map).text));
    for (uint32_t i = 0; i < alike_count; i++)
        add_to_heading(page, alike[i]);
    page->top = (GAP + (int32_t)page->heading_count * LINE + FRAME) * page->dot;
    return !arena->failed;
}

static bool save_page(struct stream *stream, const struct sheet_page *page, uint32_t threads,
                      struct messages *messages)
{
    const int64_t rows = ((int64_t)page->sheet->count + page->columns - 1) / page->columns;
    const int64_t gap = (int64_t)GAP * page->dot;
    const int64_t height = page->top + rows * (page->card_height + gap) + gap / 2;
    if (!picture_fits((uint64_t)page->width, (uint64_t)height, messages))
        return false;
    png_save(stream, &(struct png_rows){.width = (uint32_t)page->width,
                                        .height = (uint32_t)height,
                                        .format = PIXELS_RGB,
                                        .fill = fill_sheet_row,
                                        .data = page,
                                        .threads = threads});
    return true;
}

bool sheet_save(struct stream *stream, const struct contact_sheet *sheet, const uint64_t *chosen,
                uint32_t threads, struct messages *messages)
{
    struct sheet_page page = {.sheet = sheet, .chosen = chosen};
    const bool is_saved =
        lay_out(&page) ? save_page(stream, &page, threads, messages) : messages_no_memory(messages);
    arena_free(&page.arena);
    return is_saved;
}
