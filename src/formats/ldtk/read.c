/* Reads the IntGrid layers of an LDtk project, ours or anyone's, as a layout or as samples. */
#include <string.h>

#include "formats/ldtk/identifiers.h"
#include "formats/ldtk/ldtk.h"
#include "formats/ldtk/project.h"
#include "formats/read/readers.h"
#include "formats/tiled/painting.h"
#include "io/text.h"

struct ldtk_reader {
    struct layout_reader *reader;
    struct document document;
    struct ldtk_project project;
    struct ldtk_identifiers identifiers;
    const struct ldtk_layer *layers[MAX_LAYERS]; /* for each of the scenario's, or NULL */
    const struct ldtk_layer *lowest;
    uint32_t *faces[MAX_LAYERS]; /* for each of their values, or NO_FACE */
};

/* A value is known by the identifier that it is written with, or by the name that import gives. */
static uint32_t face_of_value(struct ldtk_reader *ldtk, const struct ldtk_value *value,
                              uint32_t layer)
{
    const struct scenario *scenario = ldtk->reader->scenario;
    const uint32_t index = names_find(&ldtk->identifiers.indices,
                                      document_text(&ldtk->document, value->node, "identifier"));
    const struct part *part = &scenario->parts[find_part(ldtk->reader, value->name)];
    const uint32_t faces[] = {
        index == NO_NUMBER ? BLANK : scenario->index_faces[index],
        part->is_piece ? BLANK : scenario->orientations[part->first_orientation].first_face};
    for (size_t f = 0; f < COUNT_OF(faces); f++)
        if (faces[f] != BLANK && scenario->faces[faces[f]].layer == layer)
            return faces[f];
    return NO_FACE;
}

static bool take_layer(struct ldtk_reader *ldtk, const struct ldtk_layer *given, size_t count)
{
    struct layout_reader *reader = ldtk->reader;
    const struct scenario *scenario = reader->scenario;
    uint32_t layer = names_find(&ldtk->identifiers.layers, given->identifier);
    for (uint32_t l = 0; layer == NO_NUMBER && l < scenario->layer_count; l++)
        layer = text_same(given->name, scenario->layers[l]) ? l : layer;
    /* Import has warned of the layers that a sample leaves out. */
    if (layer == NO_NUMBER && !reader->layout && count > 1)
        return true;
    if (!claim_layer(reader, layer == NO_NUMBER ? given->identifier : scenario->layers[layer],
                     count, &layer))
        return false;
    if (layer == NO_LAYER)
        return true;
    uint32_t *faces = ldtk->faces[layer] = ARENA_NEW(&reader->arena, uint32_t, given->value_count);
    if (!faces)
        return messages_no_memory(reader->messages);
    faces[0] = layer == 0 ? ldtk_empty_face(scenario) : BLANK;
    for (uint32_t v = 1; v < given->value_count; v++)
        faces[v] = face_of_value(ldtk, &given->values[v], layer);
    ldtk->layers[layer] = given;
    ldtk->lowest = ldtk->lowest ? ldtk->lowest : given;
    return true;
}

static bool start(struct ldtk_reader *ldtk, const char *name)
{
    struct layout_reader *reader = ldtk->reader;
    struct ldtk_project *project = &ldtk->project;
    *project = (struct ldtk_project){&ldtk->document, .files = reader->files};
    reader->path =
        texts_add(reader->files, arena_text(&reader->arena, name, ldtk_path_length(name)));
    if (!reader->path ||
        !ldtk_identifiers_init(&ldtk->identifiers, reader->scenario, &reader->arena))
        return messages_no_memory(reader->messages);
    if (!document_read(&ldtk->document, reader->path, MAX_LAYOUT_FILE_SIZE,
                       reader->layout ? NO_SOURCE : FILE_SOURCE(reader->scenario->path),
                       reader->work.clock, reader->messages) ||
        !ldtk_read(project, name))
        return false;
    size_t count = 0;
    for (size_t l = 0; l < project->layer_count; l++)
        count += project->layers[l].is_intgrid;
    for (size_t l = 0; l < project->layer_count; l++)
        if (project->layers[l].is_intgrid && !take_layer(ldtk, &project->layers[l], count))
            return false;
    return ldtk->lowest ||
           document_error(&ldtk->document, NULL, "this project has no IntGrid layer '%s'",
                          reader->scenario->layers[0]);
}

static void finish(struct ldtk_reader *ldtk)
{
    ldtk_free(&ldtk->project);
    document_free(&ldtk->document);
}

/* Fills zeroed `faces` from the level in hand. */
static bool read_faces(struct ldtk_reader *ldtk, int32_t width, int32_t height, uint32_t *faces)
{
    const struct ldtk_project *project = &ldtk->project;
    const size_t count = (size_t)width * (size_t)height;
    for (uint32_t layer = 0; layer < ldtk->reader->scenario->layer_count; layer++) {
        const struct ldtk_layer *given = ldtk->layers[layer];
        uint32_t *cells = faces + layer * count;
        if (given && !ldtk_read_grid(project, given, width, height, cells))
            return false;
        for (size_t cell = 0; given && cell < count; cell++) {
            const uint32_t place = cells[cell];
            cells[cell] = ldtk->faces[layer][place];
            if (cells[cell] == NO_FACE &&
                !leave_open(ldtk->reader, layer, (uint32_t)cell, given->values[place].name))
                return document_error(project->level_document, ldtk_instance(project, given),
                                      "the rules have no tile '%s' on the layer '%s', for %zu, %zu",
                                      given->values[place].name,
                                      ldtk->reader->scenario->layers[layer], cell % (size_t)width,
                                      cell / (size_t)width);
            if (!reader_goes_on(ldtk->reader))
                return false;
        }
    }
    return true;
}

/* Of `name` with an underscore before it, or else without. */
static const json_t *find_field(struct document *document, const json_t *owner, const char *name)
{
    const json_t *fields = document_list(document, owner, "fieldInstances"), *found = NULL;
    EACH_NODE (field, fields) {
        const char *identifier = document_text(document, field, "__identifier");
        if (strcmp(identifier, name) == 0 || (!found && strcmp(identifier, name + 1) == 0))
            found = field;
    }
    return found;
}

/* An entity counts for the nearest cell. */
static bool read_entity(struct ldtk_reader *ldtk, const json_t *entity, int64_t grid)
{
    struct document *document = ldtk->project.level_document;
    const struct scenario *scenario = ldtk->reader->scenario;
    const uint32_t part =
        names_find(&ldtk->identifiers.parts, document_text(document, entity, "__identifier"));
    if (part == NO_NUMBER || !scenario->parts[part].is_piece)
        return !document->failed;
    int64_t at[2] = {0};
    for (size_t axis = 0; axis < COUNT_OF(at); axis++) {
        if (!json_whole_number(json_array_get(json_object_get(entity, "px"), axis),
                               (struct bounds){-(1 << 30), 1 << 30}, &at[axis]))
            return document_error(document, entity, "'px' is not a pair of whole numbers");
        at[axis] = (at[axis] + (at[axis] < 0 ? -grid : grid) / 2) / grid;
    }
    const json_t *turn = find_field(document, entity, "_turn");
    const json_t *flip = find_field(document, entity, "_flip");
    const struct listed_piece piece = {
        .pose = read_pose(document, &square_lattice, turn, "__value", flip, "__value"),
        .x = (int32_t)at[0],
        .y = (int32_t)at[1],
        .source = FILE_SOURCE(ldtk->reader->path)};
    return !document->failed && list_piece(ldtk->reader, scenario->parts[part].name, piece);
}

static bool read_entities(struct ldtk_reader *ldtk)
{
    struct document *document = ldtk->project.level_document;
    const json_t *instances = json_object_get(ldtk->project.level, "layerInstances");
    EACH_NODE (instance, instances) {
        const json_t *entities = document_list(document, instance, "entityInstances");
        const int64_t grid =
            document_integer(document, instance, "__gridSize", 1, (struct bounds){1, INT32_MAX});
        ldtk->reader->lists_pieces |=
            text_same(document_text(document, instance, "__type"), "Entities");
        EACH_NODE (entity, entities)
            if (!read_entity(ldtk, entity, grid))
                return false;
    }
    return !document->failed;
}

static bool read_level(struct ldtk_reader *ldtk)
{
    struct layout_reader *reader = ldtk->reader;
    struct ldtk_project *project = &ldtk->project;
    int32_t width, height;
    if (!ldtk_open_level(project, 0))
        return false;
    if (project->levels.count > 1) {
        const char *name = document_text(&ldtk->document, project->levels.at[0], "identifier");
        messages_warning(reader->messages, FILE_SOURCE(reader->path),
                         "of this project's %zu levels only the first is read",
                         project->levels.count);
        messages_hint(reader->messages, "name a level, as in %s#%s", reader->path, name);
    }
    if (!ldtk_grid_size(project, ldtk->lowest, &width, &height) ||
        !check_layout_size(reader, (size_t)width, (size_t)height) ||
        !read_faces(ldtk, width, height, reader->layout->faces))
        return false;
    const struct map *map = &reader->scenario->map;
    uint32_t *faces = reader->layout->faces;
    for (uint32_t cell = 0; ldtk->layers[0] && cell < reader->layout->cells; cell++)
        if (faces[cell] == ldtk->faces[0][0] &&
            map_cell(map, map_x(map, cell), map_y(map, cell)) == NO_CELL)
            faces[cell] = BLANK;
    const json_t *seed = find_field(project->level_document, project->level, "_seed");
    reader->layout->seed = json_seed(json_object_get(seed, "__value"), reader->layout->seed);
    return read_entities(ldtk);
}

bool read_ldtk(struct layout_reader *reader)
{
    struct ldtk_reader ldtk = {.reader = reader};
    const bool was_read = start(&ldtk, reader->path) && read_level(&ldtk);
    finish(&ldtk);
    return was_read;
}

static bool read_samples(struct ldtk_reader *ldtk, struct arena *arena, struct sample_maps *samples)
{
    struct ldtk_project *project = &ldtk->project;
    const uint32_t layer_count = ldtk->reader->scenario->layer_count;
    uint64_t cells = 0;
    samples->at = ARENA_NEW(arena, struct sample_map, project->levels.count);
    for (samples->count = 0; samples->at && samples->count < project->levels.count;) {
        struct sample_map *map = &samples->at[samples->count];
        if (!ldtk_open_level(project, samples->count++) ||
            !ldtk_grid_size(project, ldtk->lowest, &map->width, &map->height))
            return false;
        const uint64_t count = (uint64_t)map->width * (uint64_t)map->height * layer_count;
        if ((cells += count) > MAX_SAMPLE_CELLS)
            return document_error(&ldtk->document, NULL,
                                  "these levels are past the limit of %d cells in a sample",
                                  MAX_SAMPLE_CELLS);
        for (uint32_t layer = 0; layer < layer_count; layer++)
            map->layers |= ldtk->layers[layer] ? 1U << layer : 0;
        map->faces = ARENA_NEW(arena, uint32_t, (size_t)count);
        if (map->faces && !read_faces(ldtk, map->width, map->height, map->faces))
            return false;
    }
    return !arena->failed || messages_no_memory(ldtk->reader->messages);
}

bool read_ldtk_samples(const char *name, const struct scenario *scenario, struct arena *arena,
                       struct sample_maps *samples, struct texts *files, struct clock *clock,
                       struct messages *messages)
{
    struct layout_reader reader = {.scenario = scenario,
                                   .messages = messages,
                                   .work = budget_with_grace(clock),
                                   .files = files,
                                   .file_layer = scenario->layer_count == 1 ? 0 : NO_LAYER};
    struct ldtk_reader ldtk = {.reader = &reader};
    const bool was_read =
        index_parts(&reader) && start(&ldtk, name) && read_samples(&ldtk, arena, samples);
    finish(&ldtk);
    arena_free(&reader.arena);
    return was_read;
}
