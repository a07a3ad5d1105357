#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

inlay_context *fuzz_context(void)
{
    inlay_context *context = inlay_context_new();
    if (!context)
        abort();
    inlay_set_option(context, INLAY_THREADS, 1);
    inlay_set_option(context, INLAY_MAX_NODES, 3000);
    inlay_set_option(context, INLAY_TIMEOUT_MS, 100);
    inlay_set_option(context, INLAY_TILE_WIDTH, 4);
    inlay_set_option(context, INLAY_TILE_HEIGHT, 4);
    inlay_set_option(context, INLAY_FORCE, 1);
    return context;
}

void require(const inlay_context *context, bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "does not hold: %s\n", what);
    const inlay_message *message;
    for (size_t i = 0; (message = inlay_message_at(context, i)); i++)
        fputs(message->formatted, stderr);
    abort();
}

void write_input(const uint8_t *data, size_t size)
{
    FILE *file = fopen("input", "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        abort();
}

void write_and_read_back(inlay_context *context, const inlay_scenario *scenario,
                         const inlay_layout *layout)
{
    static const char *const NAMES[] = {"map.json", "map.tmx", "map.tmj", "map.ldtk"};
    inlay_write_layout(context, layout, INLAY_BY_ENDING, "map.png");
    inlay_write_layout(context, layout, INLAY_BY_ENDING, "map.vox");
    inlay_set_option(context, INLAY_TIMEOUT_MS, 5000);
    /* Only at its own size can a map point at an atlas. */
    inlay_set_option(context, INLAY_TILE_WIDTH, 0);
    inlay_set_option(context, INLAY_TILE_HEIGHT, 0);
    for (size_t name = 0; name < sizeof NAMES / sizeof *NAMES; name++) {
        inlay_layout *read;
        if (inlay_write_layout(context, layout, INLAY_BY_ENDING, NAMES[name]) != INLAY_OK)
            return;
        require(context, inlay_read_layout(context, scenario, NAMES[name], &read) == INLAY_OK,
                "what was written can be read");
        require(context, inlay_check(context, scenario, read, NULL) == INLAY_OK,
                "what was written keeps the rules");
        inlay_layout_free(read);
    }
}
