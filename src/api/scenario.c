/* Loading a scenario, and what can be asked of one. */
#include "api/scenario.h"

#include <stdlib.h>
#include <string.h>

#include "api/context.h"
#include "base/typos.h"
#include "chunk/chunk.h"

static bool list_tiles(inlay_scenario *scenario)
{
    struct scenario *inner = &scenario->inner;
    inlay_tile *tiles = ARENA_NEW(&inner->arena, inlay_tile, inner->face_count);
    for (uint32_t i = BLANK + 1; tiles && i < inner->face_count; i++) {
        const struct face *face = &inner->faces[i];
        const struct orientation *shown =
            &inner->orientations[inner->faces[face->look].orientation];
        tiles[i] = (inlay_tile){.index = face->index,
                                .name = inner->parts[shown->part].name,
                                .tags = inner->parts[shown->part].tags,
                                .glyph = face->glyph,
                                .turn = turn_degrees(inner->map.lattice, shown->turn),
                                .flip = shown->flip,
                                .layer = face->layer,
                                .is_piece = inner->parts[shown->part].is_piece};
    }
    uint32_t *listed = ARENA_NEW(&inner->arena, uint32_t, inner->index_count);
    for (uint32_t index = 0; listed && index < inner->index_count; index++)
        if (inner->index_faces[index] != BLANK)
            listed[scenario->listed_count++] = inner->index_faces[index];
    scenario->tiles = tiles;
    scenario->listed_faces = listed;
    return tiles && listed;
}

/* The context's folders, and then the templates. */
static bool add_folders(inlay_context *context, struct load_request *request)
{
    const size_t count = context->include_folders.list.count;
    const char **folders = ARENA_NEW(&context->scratch, const char *, count + 1);
    if (!folders)
        return false;
    for (size_t i = 0; i < count; i++)
        folders[i] = context->include_folders.list.at[i];
    folders[count] = template_folder();
    request->include_folders = folders;
    request->include_folder_count = count + 1;
    return true;
}

static const char *const *copy_texts(struct arena *arena, const char *const *texts, size_t count)
{
    const char **copies = ARENA_NEW(arena, const char *, count);
    for (size_t i = 0; copies && i < count; i++)
        copies[i] = arena_text(arena, texts[i], strlen(texts[i]));
    return copies;
}

static bool keep_request(inlay_scenario *scenario, struct load_request request)
{
    struct arena *arena = &scenario->inner.arena;
    request.is_text_of_file = !request.text;
    request.path = scenario->inner.path;
    request.text = scenario->inner.text;
    request.text_length = strlen(request.text);
    request.include_folders =
        copy_texts(arena, request.include_folders, request.include_folder_count);
    request.settings = copy_texts(arena, request.settings, request.setting_count);
    request.clock = NULL;
    scenario->request = request;
    return !arena->failed;
}

static bool fill_scenario(inlay_context *context, struct load_request request,
                          inlay_scenario *scenario)
{
    struct messages *messages = &context->messages;
    request.settings = context->settings.list.at;
    request.setting_count = context->settings.list.count;
    request.without_art = context->options[INLAY_WITHOUT_ART];
    if (!scenario || !add_folders(context, &request))
        return messages_no_memory(messages);
    if (!load_scenario(&request, &scenario->inner, messages))
        return false;
    if (!keep_request(scenario, request) || !list_tiles(scenario) || !list_sprites(scenario) ||
        !list_measures(scenario) || !list_rules(scenario))
        return messages_no_memory(messages);
    return context_note_inputs(context, scenario->inner.files, scenario->inner.file_count);
}

static inlay_status load(inlay_context *context, struct load_request request,
                         inlay_scenario **scenario)
{
    call_begin(context);
    request.clock = work_clock(context, NULL, "reading the rule file");
    *scenario = memory_new(1, sizeof **scenario);
    const inlay_status status =
        call_end(context, status_if(fill_scenario(context, request, *scenario)));
    if (status != INLAY_OK) {
        inlay_scenario_free(*scenario);
        *scenario = NULL;
    }
    return status;
}

inlay_status inlay_load_file(inlay_context *context, const char *path, inlay_scenario **scenario)
{
    return load(context, (struct load_request){.path = path}, scenario);
}

inlay_status inlay_load_text(inlay_context *context, const char *name, const char *text,
                             size_t length, inlay_scenario **scenario)
{
    const struct load_request request = {
        .path = name, .text = length ? text : "", .text_length = length};
    return load(context, request, scenario);
}

inlay_status inlay_chunks(inlay_context *context, const inlay_scenario *scenario, int32_t x,
                          int32_t y, int32_t columns, int32_t rows, inlay_scenario **chunks)
{
    call_begin(context);
    work_clock(context, scenario, "laying out the chunks");
    inlay_scenario *made = memory_new(1, sizeof *made);
    if (made) {
        *made = *scenario;
        made->inner = (struct scenario){0};
    }
    const bool is_made = made ? chunks_scenario(&scenario->inner, (struct box){x, y, columns, rows},
                                                &made->inner, &context->messages)
                              : messages_no_memory(&context->messages);
    const inlay_status status = call_end(context, status_if(is_made));
    *chunks = status == INLAY_OK ? made : NULL;
    if (!*chunks)
        inlay_scenario_free(made);
    return status;
}

bool refuses_chunks(const inlay_scenario *scenario, const char *what, struct messages *messages)
{
    if (!scenario || !scenario->inner.world)
        return false;
    messages_error(messages, NO_SOURCE, "the chunks of an endless world cannot be %s", what);
    return true;
}

void inlay_scenario_free(inlay_scenario *scenario)
{
    if (scenario)
        scenario_free(&scenario->inner);
    free(scenario);
}

int32_t inlay_width(const inlay_scenario *scenario)
{
    return scenario->inner.map.width;
}

int32_t inlay_height(const inlay_scenario *scenario)
{
    return map_rows(&scenario->inner.map);
}

int32_t inlay_depth(const inlay_scenario *scenario)
{
    return map_depth(&scenario->inner.map);
}

int32_t inlay_tile_width(const inlay_scenario *scenario)
{
    return scenario->inner.tile_width;
}

int32_t inlay_tile_height(const inlay_scenario *scenario)
{
    return scenario->inner.tile_height;
}

const inlay_tile *inlay_listed_tile_at(const inlay_scenario *scenario, size_t number)
{
    return number < scenario->listed_count ? &scenario->tiles[scenario->listed_faces[number]]
                                           : NULL;
}

uint64_t inlay_default_seed(const inlay_scenario *scenario)
{
    return scenario->inner.seed;
}

const char *inlay_layer_name(const inlay_scenario *scenario, uint32_t layer)
{
    return layer < scenario->inner.layer_count ? scenario->inner.layers[layer] : NULL;
}

const char *inlay_nearest_word(const char *word, const char *const *known, size_t count)
{
    const char *nearest = NULL;
    size_t least = typo_distance(word) + 1;
    for (size_t i = 0; i < count; i++) {
        const size_t distance = edit_distance(word, known[i], least);
        if (distance < least) {
            least = distance;
            nearest = known[i];
        }
    }
    return nearest;
}
