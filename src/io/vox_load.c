/* Reads the chunks of a .vox file, walks its scene graph, and paints each model where it lies. */
#include "io/vox.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"

enum { AXES = 3, WORD = 4, LONGEST_VALUE = 64 };

/* Bytes that are still to be read. Past their end all is 0, and `is_short` is set. */
struct cursor {
    const uint8_t *at;
    size_t left;
    bool is_short;
};

struct vox_model {
    uint32_t size[AXES];
    struct cursor voxels;
};

/* Coordinate i of a point becomes signs[i] * its coordinate axes[i] + shift[i]. */
struct transform {
    uint32_t axes[AXES];
    int64_t signs[AXES], shift[AXES];
};

static const struct transform IDENTITY = {{0, 1, 2}, .signs = {1, 1, 1}};

struct vox_node {
    uint32_t id; /* comes first, for compare_uint32() */
    uint32_t layer;
    bool is_shape, is_hidden;
    struct transform transform;
    struct cursor children; /* their ids, or the number of a shape's model */
};

struct instance {
    const struct vox_model *model;
    struct transform transform;
};

struct decoder {
    const char *path;
    struct messages *messages;
    struct voxels *voxels;
    LIST(struct vox_model) models;
    LIST(struct vox_node) nodes;
    LIST(uint32_t) hidden_layers;
    LIST(struct instance) instances;
    size_t visits, placed;
};

static bool damaged(const struct decoder *decoder, const char *why)
{
    return messages_error(decoder->messages, FILE_SOURCE(decoder->path),
                          "this .vox file is damaged: %s", why);
}

static bool past_limit(const struct decoder *decoder, size_t limit, const char *what)
{
    return messages_error(decoder->messages, FILE_SOURCE(decoder->path),
                          "this scene is past the limit of %zu %s", limit, what);
}

static bool had_memory(const struct decoder *decoder, bool enough)
{
    return enough || messages_no_memory(decoder->messages);
}

/* Values */

static struct cursor take(struct cursor *cursor, uint64_t size)
{
    cursor->is_short |= size > cursor->left;
    const struct cursor part = {cursor->at, cursor->is_short ? 0 : (size_t)size, cursor->is_short};
    cursor->at += part.left;
    cursor->left -= part.left;
    return part;
}

static uint32_t take_word(struct cursor *cursor)
{
    const struct cursor word = take(cursor, WORD);
    uint32_t value = 0;
    for (size_t i = word.left; i-- > 0;)
        value = value << 8 | word.at[i];
    return value;
}

static bool spells(struct cursor bytes, const char *text)
{
    return bytes.left == strlen(text) && memcmp(bytes.at, text, bytes.left) == 0;
}

struct attributes {
    bool is_hidden;
    struct cursor shift, turn;
};

static struct attributes take_dictionary(struct cursor *cursor)
{
    struct attributes attributes = {0};
    for (uint32_t left = take_word(cursor); left > 0 && !cursor->is_short; left--) {
        const struct cursor key = take(cursor, take_word(cursor));
        const struct cursor value = take(cursor, take_word(cursor));
        attributes.is_hidden |= spells(key, "_hidden") && spells(value, "1");
        attributes.shift = spells(key, "_t") ? value : attributes.shift;
        attributes.turn = spells(key, "_r") ? value : attributes.turn;
    }
    return attributes;
}

/* False unless the text is so many whole numbers of 32 bits. An empty one leaves them as they are.
 */
static bool parse_numbers(struct cursor value, int64_t *numbers, size_t count)
{
    char text[LONGEST_VALUE + 1] = "", *rest = text;
    if (value.left == 0 || value.left > LONGEST_VALUE)
        return value.left == 0;
    memcpy(text, value.at, value.left);
    for (size_t i = 0; i < count; i++) {
        const char *start = rest;
        numbers[i] = strtoll(start, &rest, 10);
        if (rest == start || numbers[i] < INT32_MIN || numbers[i] > INT32_MAX)
            return false;
    }
    return !rest[strspn(rest, " ")];
}

/* A turn has two bits for the axis of each of its first two rows, and then a sign for each row. */
static bool parse_transform(struct attributes frame, struct transform *transform)
{
    int64_t turn = 1 << 2;
    if (!parse_numbers(frame.shift, transform->shift, AXES) ||
        !parse_numbers(frame.turn, &turn, 1) || turn < 0 || turn > UINT8_MAX)
        return false;
    uint32_t *axes = transform->axes;
    axes[0] = (uint32_t)turn & 3;
    axes[1] = (uint32_t)turn >> 2 & 3;
    axes[2] = AXES - axes[0] - axes[1];
    for (uint32_t i = 0; i < AXES; i++)
        transform->signs[i] = turn >> (4 + i) & 1 ? -1 : 1;
    return axes[0] < AXES && axes[1] < AXES && axes[0] != axes[1];
}

/* Chunks */

static bool read_size(struct decoder *decoder, struct cursor *content)
{
    struct vox_model model = {0};
    for (uint32_t i = 0; i < AXES; i++) {
        model.size[i] = take_word(content);
        if (!content->is_short && (model.size[i] == 0 || model.size[i] > MAX_VOX_MODEL_SIDE))
            return damaged(decoder, "a model must have 1 to 256 voxels a side");
    }
    return had_memory(decoder, LIST_PUSH(decoder->models, model));
}

static bool read_voxels(struct decoder *decoder, struct cursor *content)
{
    struct vox_model *model =
        decoder->models.count ? &decoder->models.at[decoder->models.count - 1] : NULL;
    if (!model || model->voxels.at)
        return damaged(decoder, "a model has no size");
    model->voxels = take(content, (uint64_t)take_word(content) * WORD);
    for (size_t i = 0; i < model->voxels.left; i++)
        if (i % WORD < AXES && model->voxels.at[i] >= model->size[i % WORD])
            return damaged(decoder, "a voxel lies outside its model");
    return true;
}

static bool read_palette(struct decoder *decoder, struct cursor *content)
{
    const struct cursor colors = take(content, (uint64_t)(VOXEL_COLORS - 1) * WORD);
    for (size_t i = 0; i < colors.left; i += WORD)
        decoder->voxels->palette[i / WORD + 1] =
            (struct pixel){colors.at[i], colors.at[i + 1], colors.at[i + 2], UINT8_MAX};
    return true;
}

static struct vox_node start_node(struct cursor *content)
{
    struct vox_node node = {take_word(content), UINT32_MAX, .transform = IDENTITY};
    node.is_hidden = take_dictionary(content).is_hidden;
    return node;
}

static bool read_transform(struct decoder *decoder, struct cursor *content)
{
    struct vox_node node = start_node(content);
    node.children = take(content, WORD);
    take(content, WORD);
    node.layer = take_word(content);
    if (take_word(content) > 0 && !parse_transform(take_dictionary(content), &node.transform))
        return damaged(decoder, "the position or the turn of an object cannot be read");
    return had_memory(decoder, LIST_PUSH(decoder->nodes, node));
}

static bool read_group(struct decoder *decoder, struct cursor *content)
{
    struct vox_node node = start_node(content);
    node.children = take(content, (uint64_t)take_word(content) * WORD);
    return had_memory(decoder, LIST_PUSH(decoder->nodes, node));
}

static bool read_shape(struct decoder *decoder, struct cursor *content)
{
    struct vox_node node = start_node(content);
    node.is_shape = true;
    node.children = take(content, take_word(content) > 0 ? WORD : 0);
    return had_memory(decoder, LIST_PUSH(decoder->nodes, node));
}

static bool read_layer(struct decoder *decoder, struct cursor *content)
{
    const struct vox_node layer = start_node(content);
    return !layer.is_hidden || had_memory(decoder, LIST_PUSH(decoder->hidden_layers, layer.id));
}

static const struct {
    const char *name;
    bool (*read)(struct decoder *decoder, struct cursor *content);
} CHUNKS[] = {{"SIZE", read_size},      {"XYZI", read_voxels}, {"RGBA", read_palette},
              {"nTRN", read_transform}, {"nGRP", read_group},  {"nSHP", read_shape},
              {"LAYR", read_layer}};

struct chunk {
    struct cursor name, content, children;
};

static struct chunk take_chunk(struct cursor *cursor)
{
    struct chunk chunk = {.name = take(cursor, WORD)};
    const uint32_t content = take_word(cursor), children = take_word(cursor);
    chunk.content = take(cursor, content);
    chunk.children = take(cursor, children);
    return chunk;
}

static bool read_chunks(struct decoder *decoder, struct cursor file)
{
    take(&file, sizeof "VOX " - 1 + WORD);
    struct chunk top = take_chunk(&file);
    if (file.is_short || !spells(top.name, "MAIN"))
        return damaged(decoder, file.is_short ? "it is cut short" : "it has no main chunk");
    while (top.children.left > 0) {
        struct chunk chunk = take_chunk(&top.children);
        for (size_t i = 0; i < COUNT_OF(CHUNKS) && !top.children.is_short; i++)
            if (spells(chunk.name, CHUNKS[i].name) && !CHUNKS[i].read(decoder, &chunk.content))
                return false;
        if (top.children.is_short || chunk.content.is_short)
            return damaged(decoder, "a chunk is cut short");
        if (decoder->models.count + decoder->nodes.count + decoder->hidden_layers.count >
            MAX_VOX_NODES)
            return past_limit(decoder, MAX_VOX_NODES, "models and nodes");
    }
    return true;
}

/* For a file without one: a cube of colours but for black, then ramps of red, green, blue and grey.
 */
static void default_palette(struct pixel *palette)
{
    static const uint8_t RAMP[] = {0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    *palette++ = (struct pixel){0};
    for (uint32_t i = 0; i < 6 * 6 * 6 - 1; i++)
        *palette++ =
            (struct pixel){(uint8_t)(0xFF - i / 36 * 0x33), (uint8_t)(0xFF - i / 6 % 6 * 0x33),
                           (uint8_t)(0xFF - i % 6 * 0x33), UINT8_MAX};
    for (uint32_t ramp = 0; ramp < 4; ramp++)
        for (size_t i = 0; i < COUNT_OF(RAMP); i++)
            *palette++ = (struct pixel){ramp % 3 == 0 ? RAMP[i] : 0, ramp % 2 ? RAMP[i] : 0,
                                        ramp >= 2 ? RAMP[i] : 0, UINT8_MAX};
}

/* The scene */

static struct transform combined(const struct transform *outer, const struct transform *inner)
{
    struct transform both;
    for (uint32_t i = 0; i < AXES; i++) {
        const uint32_t axis = outer->axes[i];
        both.axes[i] = inner->axes[axis];
        both.signs[i] = outer->signs[i] * inner->signs[axis];
        both.shift[i] = outer->signs[i] * inner->shift[axis] + outer->shift[i];
    }
    return both;
}

static bool place_model(struct decoder *decoder, uint32_t number, struct transform transform)
{
    if (number >= decoder->models.count)
        return damaged(decoder, "a model is missing");
    const struct vox_model *model = &decoder->models.at[number];
    decoder->placed += model->voxels.left / WORD;
    if (decoder->placed > MAX_PLACED_VOXELS)
        return past_limit(decoder, MAX_PLACED_VOXELS, "voxels in all its objects");
    return had_memory(decoder, LIST_PUSH(decoder->instances, (struct instance){model, transform}));
}

static bool is_hidden(const struct decoder *decoder, const struct vox_node *node)
{
    return node->is_hidden ||
           (decoder->hidden_layers.count &&
            bsearch(&node->layer, decoder->hidden_layers.at, decoder->hidden_layers.count,
                    sizeof node->layer, compare_uint32));
}

/* NOLINTNEXTLINE(misc-no-recursion): MAX_VOX_NESTING bounds it */
static bool visit(struct decoder *decoder, uint32_t id, const struct transform *outer,
                  uint32_t depth)
{
    const struct vox_node *node =
        bsearch(&id, decoder->nodes.at, decoder->nodes.count, sizeof *node, compare_uint32);
    if (!node)
        return damaged(decoder, "a node of its scene is missing");
    if (depth == MAX_VOX_NESTING)
        return past_limit(decoder, MAX_VOX_NESTING, "nodes within each other");
    if (++decoder->visits > MAX_VOX_NODES)
        return past_limit(decoder, MAX_VOX_NODES, "models and nodes");
    const struct transform own = combined(outer, &node->transform);
    for (struct cursor children = node->children; children.left > 0 && !is_hidden(decoder, node);) {
        const uint32_t child = take_word(&children);
        if (!(node->is_shape ? place_model(decoder, child, own)
                             : visit(decoder, child, &own, depth + 1)))
            return false;
    }
    return true;
}

/* Without a graph, the models are the frames of an animation. */
static bool list_instances(struct decoder *decoder)
{
    if (decoder->nodes.count == 0)
        return place_model(decoder, 0, IDENTITY);
    qsort(decoder->nodes.at, decoder->nodes.count, sizeof *decoder->nodes.at, compare_uint32);
    for (size_t i = 1; i < decoder->nodes.count; i++)
        if (decoder->nodes.at[i].id == decoder->nodes.at[i - 1].id)
            return damaged(decoder, "two nodes of its scene have one number");
    if (decoder->hidden_layers.count)
        qsort(decoder->hidden_layers.at, decoder->hidden_layers.count, sizeof(uint32_t),
              compare_uint32);
    return visit(decoder, decoder->nodes.at->id, &IDENTITY, 0) &&
           (decoder->instances.count > 0 ||
            messages_error(decoder->messages, FILE_SOURCE(decoder->path),
                           "this scene shows no model"));
}

/*
 * Coordinate i in the scene of a voxel that has `own` on the axis that comes to lie there. A model
 * turns about the corner of a voxel: the one at half its size, rounded down.
 */
static int64_t placed_at(const struct instance *instance, uint32_t i, int64_t own)
{
    const struct transform *transform = &instance->transform;
    const int64_t from_pivot = own - instance->model->size[transform->axes[i]] / 2;
    return transform->shift[i] + (transform->signs[i] > 0 ? from_pivot : -1 - from_pivot);
}

static bool measure(const struct decoder *decoder, size_t most, int64_t least[AXES])
{
    int64_t size[AXES], count = 1;
    for (uint32_t i = 0; i < AXES; i++) {
        int64_t greatest = INT64_MIN;
        least[i] = INT64_MAX;
        for (size_t n = 0; n < decoder->instances.count; n++) {
            const struct instance *each = &decoder->instances.at[n];
            const int64_t first = placed_at(each, i, 0);
            const int64_t last = placed_at(each, i, each->model->size[each->transform.axes[i]] - 1);
            least[i] = MIN(least[i], MIN(first, last));
            greatest = MAX(greatest, MAX(first, last));
        }
        size[i] = greatest - least[i] + 1;
        count = MIN(count * MIN(size[i], INT32_MAX), INT32_MAX);
    }
    if (count > (int64_t)most)
        return messages_error(decoder->messages, FILE_SOURCE(decoder->path),
                              "this scene is %" PRId64 "x%" PRId64 "x%" PRId64
                              ", which is past the limit of %zu voxels",
                              size[0], size[1], size[2], most);
    decoder->voxels->width = (int32_t)size[0];
    decoder->voxels->height = (int32_t)size[1];
    decoder->voxels->depth = (int32_t)size[2];
    return true;
}

static void paint(const struct instance *instance, const int64_t least[AXES],
                  const struct voxels *voxels, uint8_t *cells)
{
    for (size_t n = 0; n < instance->model->voxels.left; n += WORD) {
        const uint8_t *voxel = instance->model->voxels.at + n;
        int32_t at[AXES];
        for (uint32_t i = 0; i < AXES; i++)
            at[i] =
                (int32_t)(placed_at(instance, i, voxel[instance->transform.axes[i]]) - least[i]);
        if (voxel[AXES])
            cells[voxels_place(voxels, at[0], voxels->height - 1 - at[1], at[2])] = voxel[AXES];
    }
}

bool vox_has_signature(const struct bytes *bytes)
{
    /* A text may begin with the word too, but has no NUL for the top byte of the version. */
    return bytes->size >= 8 && memcmp(bytes->at, "VOX ", WORD) == 0 && bytes->at[7] == 0;
}

bool vox_decode(const struct bytes *bytes, const char *path, size_t most, struct arena *arena,
                struct voxels *voxels, struct messages *messages)
{
    if (!vox_has_signature(bytes))
        return messages_error(messages, FILE_SOURCE(path),
                              "this is not a .vox file of MagicaVoxel");
    struct decoder decoder = {path, messages, .voxels = voxels};
    int64_t least[AXES];
    default_palette(voxels->palette);
    const bool is_read =
        read_chunks(&decoder, (struct cursor){(const uint8_t *)bytes->at, bytes->size, false}) &&
        list_instances(&decoder) && measure(&decoder, most, least);
    uint8_t *cells = is_read ? ARENA_NEW(arena, uint8_t, voxels_count(voxels)) : NULL;
    for (size_t n = 0; cells && n < decoder.instances.count; n++)
        paint(&decoder.instances.at[n], least, voxels, cells);
    voxels->cells = cells;
    free(decoder.models.at);
    free(decoder.nodes.at);
    free(decoder.hidden_layers.at);
    free(decoder.instances.at);
    return is_read && had_memory(&decoder, cells != NULL);
}
