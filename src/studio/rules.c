/* Loading the rules, telling the page what they hold, and waiting for their next save. */
#include <time.h>

#include "studio/call.h"
#include "studio/download.h"
#include "studio/grid.h"

enum { WATCH_NANOSECONDS = 15000000 };

static void describe_sprites(struct call *call, const inlay_scenario *scenario)
{
    struct reply *reply = &call->reply;
    json_t *list = reply_list(reply, "sprites");
    const inlay_sprite *sprite;
    for (size_t i = 0; (sprite = inlay_sprite_at(scenario, i)); i++) {
        const size_t stride = 4 * (size_t)sprite->width, size = stride * (size_t)sprite->height;
        reply_push(reply, list,
                   json_pack("{s:i, s:i, s:i, s:i, s:i, s:o}", "x", sprite->x, "y", sprite->y,
                             "width", sprite->width, "height", sprite->height, "index",
                             sprite->index, "pixels", reply_block(reply, NULL, size)));
        if (reply->has_failed)
            return;
        uint8_t *pixels = (uint8_t *)reply->bytes + reply->size - size;
        const inlay_status status =
            inlay_copy_sprite(call->context, scenario, i, pixels, stride, size);
        if (status != INLAY_OK) {
            call_note(call, status);
            return;
        }
    }
}

static void describe_scenario(struct call *call, const inlay_scenario *scenario)
{
    struct reply *reply = &call->reply;
    const uint64_t *seed = call->workshop->options.seed;
    json_t *layers = reply_list(reply, "layers"), *tiles = reply_list(reply, "tiles");
    json_t *rules = reply_list(reply, "sections"), *measures = reply_list(reply, "measures");
    const inlay_tile *tile;
    const inlay_rule *rule;
    const char *name;
    reply_set(reply, "seed", seed_value(seed ? *seed : inlay_default_seed(scenario)));
    for (uint32_t i = 0; (name = inlay_layer_name(scenario, i)); i++)
        reply_push(reply, layers, text_value(name));
    for (size_t i = 0; (name = inlay_measure_name(scenario, i)); i++)
        reply_push(reply, measures, text_value(name));
    for (size_t i = 0; (tile = inlay_listed_tile_at(scenario, i)); i++)
        reply_push(reply, tiles,
                   json_pack("{s:i, s:o, s:o, s:i, s:i, s:b, s:b}", "index", tile->index, "name",
                             text_value(tile->name), "tags", texts_value(tile->tags), "layer",
                             (int)tile->layer, "turn", tile->turn, "flip", tile->flip, "isPiece",
                             tile->is_piece));
    for (size_t i = 0; (rule = inlay_rule_at(scenario, i)); i++)
        reply_push(reply, rules,
                   json_pack("{s:o, s:o, s:I}", "section", text_value(rule->section), "file",
                             text_value(rule->file), "line", (json_int_t)rule->line));
    describe_formats(call, scenario);
    describe_geometry(call, scenario);
    describe_sprites(call, scenario);
}

static void add_settings(struct call *call, json_t *settings, const json_t *more)
{
    for (size_t i = 0; i < json_array_size(more); i++)
        reply_push(&call->reply, settings, text_value(json_string_value(json_array_get(more, i))));
}

/* The page names a fix by its number. A setting could name a file, so none is taken from it. */
static bool take_fix(struct call *call, json_t *settings)
{
    struct shelf_item *result = call->result;
    size_t number;
    if (!result->report || !call_number(call, "fix", SIZE_MAX, &number))
        return false;
    add_settings(call, settings, call->rules->settings);
    pthread_mutex_lock(&result->fixing);
    const inlay_fix *fix = inlay_fix_at(result->report, number);
    for (size_t i = 0; fix && fix->settings[i]; i++)
        reply_push(&call->reply, settings, text_value(fix->settings[i]));
    pthread_mutex_unlock(&result->fixing);
    return fix;
}

static enum answer load(struct call *call, struct shelf_item *rules)
{
    const struct studio_options *options = &call->workshop->options;
    struct reply *reply = &call->reply;
    rules->settings = json_array();
    if (call->result && !take_fix(call, rules->settings))
        return MALFORMED;
    for (size_t i = 0; i < json_array_size(rules->settings); i++)
        if (inlay_override(call->context, json_string_value(json_array_get(rules->settings, i))))
            return NO_MEMORY;
    inlay_set_file_watcher(call->context, files_note, &rules->files);
    const inlay_status status = inlay_load_file(call->context, options->path, &rules->scenario);
    inlay_set_file_watcher(call->context, NULL, NULL);
    if (call_note(call, status))
        describe_scenario(call, rules->scenario);
    if (rules->files.has_failed)
        return NO_MEMORY;
    reply_set(reply, "path", text_value(options->path));
    reply_set(reply, "options", texts_value(options->arguments));
    add_settings(call, reply_list(reply, "settings"), rules->settings);
    shelf_add(&call->workshop->shelf, rules);
    reply_set(reply, "id", json_integer(rules->number));
    return ANSWERED;
}

enum answer job_load(struct call *call)
{
    struct shelf_item *rules = item_new(&call->workshop->shelf, NULL);
    const enum answer answer = rules ? load(call, rules) : NO_MEMORY;
    shelf_release(&call->workshop->shelf, rules);
    return answer;
}

/* It answers once the files have changed and then stayed as they are, so that a save is whole. */
enum answer job_watch(struct call *call)
{
    const struct files *files = &call->rules->files;
    for (uint64_t before = files->stamp; call_is_wanted(call);) {
        const uint64_t now = files_stamp_now(files);
        if (now != files->stamp && now == before)
            break;
        before = now;
        nanosleep(&(struct timespec){.tv_nsec = WATCH_NANOSECONDS}, NULL);
    }
    return ANSWERED;
}
