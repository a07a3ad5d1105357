#include "cli/chunks.h"

#include <string.h>

/* The outputs, and then --picture. NULL past the last. */
static const char *output_name(const struct request *request, size_t number)
{
    if (number < request->output_count)
        return request->outputs[number].name;
    return number == request->output_count ? request->given[OPTION_PICTURE] : NULL;
}

static bool names_a_place(const struct request *request)
{
    const char *name;
    for (size_t i = 0; (name = output_name(request, i)); i++)
        if (strstr(name, "{x}") || strstr(name, "{y}"))
            return true;
    return false;
}

static bool check_batch(const struct request *request)
{
    const struct chunk_range *chunks = &request->chunks;
    const char *name;
    for (size_t i = 0; (name = output_name(request, i)); i++)
        if ((chunks->columns > 1 && !strstr(name, "{x}")) ||
            (chunks->rows > 1 && !strstr(name, "{y}"))) {
            usage_error("several chunks would write the same file, %s", name);
            return usage_hint("put {x} and {y} in each name for a file for each chunk, or in none "
                              "for one map");
        }
    if (is_choosing(request))
        return usage_error("--most, --least, --sheet and --measures compare seeds, so the chunks "
                           "must be one map: take {x} and {y} out of the names");
    const uint64_t count = (uint64_t)chunks->columns * (uint64_t)chunks->rows;
    return count <= MAX_BATCH_LENGTH / (request->last_seed - request->first_seed + 1) ||
           usage_error("the chunks %s are past the limit on batch length, %d maps",
                       request->given[OPTION_CHUNK], MAX_BATCH_LENGTH);
}

enum exit_code take_chunks(struct request *request)
{
    const struct cli_job job = main_job(request);
    struct chunk_range range = request->chunks;
    if ((range.columns > 1 || range.rows > 1) && names_a_place(request)) {
        if (request->command != &COMMAND_TABLE[GENERATE]) {
            usage_error("%s writes the chunks as one map, so its name takes no {x} or {y}",
                        request->command->name);
            return EXIT_ERROR;
        }
        if (!check_batch(request))
            return EXIT_ERROR;
        request->splits_chunks = true;
        range.columns = range.rows = 1;
    }
    request->world = request->scenario;
    return tell(&job, inlay_chunks(job.context, request->world, range.x, range.y, range.columns,
                                   range.rows, &request->scenario));
}
