/* The picture with the cells at fault marked. */
#include "render/picture.h"

#include "render/outline.h"
#include "render/overlay.h"
#include "render/pixels.h"

/* A large map gets tiles that keep its picture about this wide, and marks that still show. */
enum { LARGEST_SIDE = 4096, SMALLEST_MARK = 9, SMALLEST_LINED_TILE = 4 };

/*
 * The extra sprites. A mark is the sum of: a bit for each side with a line, and MARK_TINT. Those
 * after the marks are the two shades of an unfilled cell, and then come those of the overlay.
 */
enum { MARK_TINT = 1 << MAX_CORNERS, MARKS = 2 * MARK_TINT, EXTRAS = MARKS + 2 };

static struct pixel extra_pixel(uint32_t extra, const struct projection *view,
                                const struct outline *outline, int32_t x, int32_t y)
{
    if (!outline_has(outline, x, y))
        return (struct pixel){0};
    const int32_t thickness = MAX(MIN(view->tile_width, view->tile_height) / 8, 1);
    const uint32_t near = sides_within(outline, x, y, thickness);
    if (extra >= EXTRAS)
        return overlay_pixel(extra - EXTRAS, view, near, x, y);
    if (extra >= MARKS)
        return pixel_rgb(extra == MARKS ? 0xDAD7D0 : 0xCECBC4);
    if (extra & near)
        return pixel_rgb(0xF0142D);
    return extra & MARK_TINT ? (struct pixel){0xFF, 0x28, 0x3C, 0x68} : (struct pixel){0};
}

static bool paint_extra(const struct scene *scene, struct painter *painter, uint32_t extra,
                        const struct image *image)
{
    (void)painter;
    const struct outline outline = outline_of(&scene->view);
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            *image_at(image, x, y) = extra_pixel(extra, &scene->view, &outline, x, y);
    return true;
}

static struct drawing fit_drawing(const struct scenario *scenario, const struct drawing *given)
{
    struct drawing drawing = drawing_for(scenario, given);
    const struct projection view = drawing_view(scenario, given);
    const int64_t side = MAX(projection_size(&view).width, projection_size(&view).height);
    if (given->tile_width == 0 && side > LARGEST_SIDE) {
        drawing.tile_width = (int32_t)MAX((int64_t)drawing.tile_width * LARGEST_SIDE / side, 1);
        drawing.tile_height = (int32_t)MAX((int64_t)drawing.tile_height * LARGEST_SIDE / side, 1);
    }
    return drawing;
}

static uint32_t face_of_pin(const struct scenario *scenario, const struct pin *pin)
{
    if (!pin->glyph)
        return (uint32_t)pin->index < scenario->index_count ? scenario->index_faces[pin->index]
                                                            : BLANK;
    for (uint32_t face = 1; face < scenario->face_count; face++)
        if (pin_holds(pin, &scenario->faces[face]))
            return face;
    return BLANK;
}

/* Shows a mask that leaves no choice of tile. */
static void show_match(const struct scenario *scenario, const struct constraint *mask,
                       const struct layout *layout)
{
    uint32_t tile = BLANK, choices = 0;
    for (uint32_t part = 1; part < scenario->part_count; part++) {
        if (selector_has(&mask->selector, part)) {
            tile = part;
            choices++;
        }
    }
    const struct part *part = &scenario->parts[tile];
    if (choices != 1 || part->is_piece)
        return;
    EACH_CELL (cell, &mask->in, &scenario->map)
        layout_layer(layout, part->layer)[cell] =
            scenario->orientations[part->first_orientation].first_face;
}

static void show_pinned(const struct scenario *scenario, const struct layout *layout)
{
    EACH_CONSTRAINT (mask, scenario)
        if (mask->primitive == MASK_MATCH)
            show_match(scenario, mask, layout);
    EACH_CONSTRAINT (mask, scenario)
        for (uint32_t p = 0; mask->primitive == MASK_PINS && p < mask->pins.pin_count; p++) {
            const struct pin *pin = &mask->pins.pins[p];
            layout_layer(layout, pin->layer)[pin->cell] = face_of_pin(scenario, pin);
        }
}

/* Where storeys would hide each other, only the lowest has it. */
static void fill_ground(const struct scene *scene, const uint32_t *faces, uint32_t *ground)
{
    const struct scenario *scenario = scene->scenario;
    const struct map *map = &scenario->map;
    for (uint32_t cell = 0; cell < map_cells(map); cell++) {
        const struct point at = map_position(map, cell);
        const uint32_t shade = (uint32_t)(at.x + at.y) % 2;
        const bool is_unfilled =
            faces[cell] == BLANK && !map_is_hole(map, cell) && at.z == scene->view.first_storey;
        ground[cell] = is_unfilled ? scenario->art->sprite_count + MARKS + shade : BLANK;
    }
}

static void tint_around(const struct map *map, uint32_t cell, int32_t reach, uint32_t *grid)
{
    const int32_t x = map_x(map, cell), y = map_y(map, cell), top = y - y % map_rows(map);
    for (int32_t row = MAX(y - reach, top); row <= MIN(y + reach, top + map_rows(map) - 1); row++)
        for (int32_t column = MAX(x - reach, 0); column <= MIN(x + reach, map->width - 1); column++)
            grid[(size_t)row * (size_t)map->width + (size_t)column] = MARK_TINT;
}

static bool is_tinted(const struct map *map, const uint32_t *grid, int32_t x, int32_t y)
{
    return x >= 0 && y >= 0 && x < map->width && y < map->height &&
           grid[(size_t)y * (size_t)map->width + (size_t)x] & MARK_TINT;
}

/* A line runs round each patch of tinted cells, and round the box. */
static uint32_t lines_at(const struct map *map, const uint32_t *grid, const struct marks *marks,
                         int32_t x, int32_t y)
{
    const struct point at = {x, y % map_rows(map), 0};
    const int32_t storey = y / map_rows(map);
    const bool tinted = is_tinted(map, grid, x, y);
    const bool boxed = storey >= marks->first_storey && storey <= marks->last_storey &&
                       box_has(marks->box, at.x, at.y);
    uint32_t lines = 0;
    for (enum side side = 0; (tinted || boxed) && side_is_upright(map->lattice, side); side++) {
        const struct point next = position_shifted(map, at, map->lattice->steps[side]);
        const int32_t next_y = next.y < 0 || next.y >= map_rows(map) ? -1 : y + next.y - at.y;
        if ((tinted && !is_tinted(map, grid, next.x, next_y)) ||
            (boxed && !box_has(marks->box, next.x, next.y)))
            lines |= 1U << side;
    }
    return lines;
}

static void fill_marks(const struct scene *scene, const struct marks *marks, uint32_t *grid)
{
    const struct map *map = &scene->scenario->map;
    const int32_t tile_size = MIN(scene->drawing.tile_width, scene->drawing.tile_height);
    const int32_t reach = tile_size < SMALLEST_LINED_TILE ? SMALLEST_MARK / tile_size / 2 : 0;
    for (uint32_t cell = 0; marks->cells && cell < map_cells(map); cell++)
        if (bitset_has(marks->cells, cell))
            tint_around(map, cell, reach, grid);
    uint32_t *mark = grid;
    for (int32_t y = 0; y < map->height && clock_running(scene->drawing.clock); y++)
        for (int32_t x = 0; x < map->width; x++)
            *mark++ |= lines_at(map, grid, marks, x, y);
    for (uint32_t cell = 0; cell < map_cells(map); cell++)
        if (grid[cell])
            grid[cell] += scene->scenario->art->sprite_count;
}

/* Unfilled cells lie under the planes of the artwork, and the marks over them. */
static bool save_marked(struct stream *stream, struct scene scene, const struct layout *layout,
                        const struct marks *marks, struct arena *arena, struct messages *messages)
{
    struct artwork artwork;
    struct overlay_planes overlay;
    if (!scene_check(&scene, messages) ||
        !artwork_of(scene.scenario, layout, arena, scene.drawing.clock, messages, &artwork) ||
        !overlay_of(&scene, layout, scene.scenario->art->sprite_count + EXTRAS, arena, messages,
                    &overlay))
        return false;
    uint32_t *ground = ARENA_NEW(arena, uint32_t, layout->cells);
    uint32_t *marked = ARENA_NEW(arena, uint32_t, layout->cells);
    struct plane *planes = ARENA_NEW(arena, struct plane, artwork.plane_count + overlay.count + 2);
    if (arena->failed)
        return messages_no_memory(messages);
    fill_ground(&scene, layout->faces, ground);
    fill_marks(&scene, marks, marked);
    planes[scene.plane_count++] = (struct plane){.sprites = ground, .opacity = FULL_OPACITY};
    for (uint32_t p = 0; p < artwork.plane_count; p++)
        planes[scene.plane_count++] = artwork.planes[p];
    for (uint32_t p = 0; p < overlay.count; p++)
        planes[scene.plane_count++] = overlay.at[p];
    planes[scene.plane_count++] = (struct plane){.sprites = marked, .opacity = FULL_OPACITY};
    scene.planes = planes;
    scene.top_count = overlay.count + 1;
    scene.extra_count = EXTRAS + OVERLAY_SPRITES;
    scene.paint_extra = paint_extra;
    return scene_save(stream, &scene, messages);
}

bool picture_with_marks(struct stream *stream, const struct scenario *scenario,
                        const struct layout *layout, const struct marks *marks,
                        const struct drawing *drawing, struct messages *messages)
{
    const struct drawing fitted = fit_drawing(scenario, drawing);
    struct layout sketched = {0};
    if (!layout || !layout->faces) {
        if (!layout_init(&sketched, scenario))
            return messages_no_memory(messages);
        show_pinned(scenario, &sketched);
        layout = &sketched;
    }
    struct arena arena = {0};
    const bool saved =
        save_marked(stream, scene_of_map(scenario, &fitted), layout, marks, &arena, messages);
    arena_free(&arena);
    layout_free(&sketched);
    return saved;
}
