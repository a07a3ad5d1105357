/* Draws variants, autotiles and paint in that order, and lists the planes that they leave. */
#include <stdlib.h>
#include <string.h>

#include "art/easel.h"
#include "scenario/chunks.h"

/* All cells of a piece go by the corner of its box, so they agree. */
static bool draw_variants(struct easel *easel, uint32_t layer)
{
    const struct scenario *scenario = easel->scenario;
    const struct map *map = &scenario->map;
    const uint32_t on = scenario->art->layers[layer].layer;
    const uint32_t *faces = layout_layer(easel->layout, on);
    const uint64_t key = random_hash(easel->layout->seed, on);
    uint32_t *own = NULL;
    for (struct easel_run run = {0}; easel_next_run(easel, &run);) {
        for (int32_t x = run.x; x < run.x + run.count; x++) {
            const int32_t cell = run.y * map->width + x;
            const uint32_t look = scenario->faces[faces[cell]].look;
            const struct sprite_choice *choice = &scenario->art->variants[look];
            if (choice->lottery.count == 0)
                continue;
            if (!own && !(own = easel_own(easel, layer)))
                return false;
            const struct box box = placement_box(scenario, look, (uint32_t)cell);
            const int32_t z = run.y / map_rows(map) - scenario->faces[look].z;
            own[cell] = choose_sprite(choice, key, map->left + box.x,
                                      world_row(map, box.y - z * map_rows(map), z));
        }
    }
    return true;
}

static bool draw_all(struct easel *easel)
{
    const struct art_rules *art = easel->scenario->art;
    if (art->autotile_count + art->paint_count > 0) {
        easel->marks = ARENA_NEW(&easel->scratch, uint8_t, easel->scenario->face_count);
        easel->spare =
            ARENA_NEW(&easel->scratch, uint64_t, 2 * (bitset_words(easel->layout->cells) + 1));
    }
    if (easel->scratch.failed)
        return messages_no_memory(easel->messages);
    for (uint32_t l = 0; art->variants && l < art->layer_count; l++)
        if (art->layers[l].layer != NO_LAYER && !draw_variants(easel, l))
            return false;
    for (uint32_t a = 0; a < art->autotile_count; a++)
        if (!draw_autotile(easel, &art->autotiles[a]))
            return false;
    for (uint32_t p = 0; p < art->paint_count; p++)
        if (!draw_paint(easel, &art->paints[p]))
            return false;
    return budget_allows(&easel->work, 0, easel->messages);
}

/* Number 1 has the bare name of its layer. */
static struct plane plane_of(struct easel *easel, const struct drawing_layer *layer,
                             const uint32_t *sprites, struct finish finish, uint32_t number)
{
    return (struct plane){
        .name = number > 1 ? arena_format(easel->arena, "%s %u", layer->name, number) : layer->name,
        .layer = layer,
        .sprites = sprites,
        .opacity = (finish.opacity * layer->opacity + FULL_OPACITY / 2) / FULL_OPACITY,
        .offset = {finish.offset.x + layer->offset.x, finish.offset.y + layer->offset.y, 0}};
}

static bool list_planes(struct easel *easel, struct artwork *artwork)
{
    const struct art_rules *art = easel->scenario->art;
    struct plane *planes = ARENA_NEW(easel->arena, struct plane, easel->plane_count);
    struct plane *next = planes;
    bool is_plain = easel->plane_count == easel->layout->layer_count;
    for (uint32_t l = 0; planes && l < art->layer_count; l++) {
        const struct drawing_layer *layer = &art->layers[l];
        const struct stack *stack = &easel->stacks[l];
        const struct coat *under = stack->under.at, *over = stack->over.at;
        uint32_t number = layer->layer != NO_LAYER;
        for (size_t c = stack->under.count; c-- > 0;)
            *next++ = plane_of(easel, layer, under[c].sprites, under[c].finish, ++number);
        if (layer->layer != NO_LAYER) {
            const uint32_t *faces = layout_layer(easel->layout, layer->layer);
            *next = plane_of(easel, layer, stack->own ? stack->own : faces, PLAIN_FINISH, 1);
            next->is_own = true;
            next++->tells_tiles = !stack->own;
            is_plain &= !stack->own;
        }
        for (size_t c = 0; c < stack->over.count; c++)
            *next++ = plane_of(easel, layer, over[c].sprites, over[c].finish, ++number);
    }
    *artwork = (struct artwork){planes, easel->plane_count, is_plain, 0};
    return !easel->arena->failed || messages_no_memory(easel->messages);
}

static bool draw_artwork(const struct scenario *scenario, const struct layout *layout,
                         struct arena *arena, struct clock *clock, struct messages *messages,
                         struct artwork *artwork)
{
    struct easel easel = {scenario,
                          layout,
                          arena,
                          .messages = messages,
                          .work = budget_with_grace(clock),
                          .plane_count = layout->layer_count};
    easel.stacks = ARENA_NEW(&easel.scratch, struct stack, scenario->art->layer_count);
    const bool is_done = draw_all(&easel) && list_planes(&easel, artwork);
    for (uint32_t l = 0; easel.stacks && l < scenario->art->layer_count; l++) {
        free(easel.stacks[l].over.at);
        free(easel.stacks[l].under.at);
    }
    free(easel.matchings.at);
    arena_free(&easel.scratch);
    return is_done;
}

bool padded_artwork_of(const struct scenario *scenario, const struct layout *layout,
                       struct arena *arena, struct clock *clock, struct messages *messages,
                       struct artwork *artwork)
{
    if (!layout->surround)
        return draw_artwork(scenario, layout, arena, clock, messages, artwork);
    const struct map *map = &scenario->padded->map;
    struct layout padded = {NULL, map_cells(map), layout->layer_count, .seed = layout->seed};
    padded.faces = arena_copy(arena, layout->surround, layout_slots(&padded), sizeof *padded.faces);
    if (!padded.faces)
        return messages_no_memory(messages);
    layout_paste(&padded, map, layout, &scenario->map);
    if (!draw_artwork(scenario->padded, &padded, arena, clock, messages, artwork))
        return false;
    artwork->margin = (int32_t)(scenario->map.left - map->left);
    return true;
}

/* Cuts off the margin, and leaves out the planes that only it needed. */
static bool crop(const struct scenario *scenario, struct artwork *artwork, struct arena *arena)
{
    struct plane *planes = ARENA_NEW(arena, struct plane, artwork->plane_count);
    const struct map *map = &scenario->map;
    const size_t stride = (size_t)scenario->padded->map.width, margin = (size_t)artwork->margin;
    uint32_t count = 0;
    for (uint32_t p = 0; p < artwork->plane_count; p++) {
        const struct plane *plane = &artwork->planes[p];
        uint32_t *sprites = ARENA_NEW(arena, uint32_t, map_cells(map)), any = plane->is_own;
        if (!planes || !sprites)
            return false;
        for (size_t y = 0; y < (size_t)map->height; y++)
            memcpy(sprites + y * (size_t)map->width,
                   plane->sprites + (y + (1 + 2 * (y / (size_t)map_rows(map))) * margin) * stride +
                       margin,
                   (size_t)map->width * sizeof *sprites);
        for (uint32_t cell = 0; !any && cell < map_cells(map); cell++)
            any = sprites[cell];
        planes[count] = *plane;
        planes[count].sprites = sprites;
        count += any != 0;
    }
    *artwork = (struct artwork){planes, count, artwork->is_plain, 0};
    return true;
}

bool artwork_of(const struct scenario *scenario, const struct layout *layout, struct arena *arena,
                struct clock *clock, struct messages *messages, struct artwork *artwork)
{
    return padded_artwork_of(scenario, layout, arena, clock, messages, artwork) &&
           (!artwork->margin || crop(scenario, artwork, arena) || messages_no_memory(messages));
}
