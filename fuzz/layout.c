/* A layout in each format that can be read, which is checked, written again and partly redrawn. */
#include <string.h>

#include "harness.h"

/* Any text passes for an old layout, and a long one would take most of the time. */
enum { LONGEST_TEXT = 1024 };

static void use(inlay_context *context, const inlay_scenario *scenario, const char *name)
{
    inlay_layout *layout;
    const char *text;
    /* A Tiled map is written over the one that was read. */
    if (inlay_read_old_layout(context, scenario, name, -1, 1, &layout) == INLAY_OK) {
        inlay_write_layout(context, layout, INLAY_BY_ENDING, "over.tmx");
        inlay_write_layout(context, layout, INLAY_BY_ENDING, "over.tmj");
        inlay_layout_free(layout);
    }
    if (inlay_read_layout(context, scenario, name, &layout) != INLAY_OK)
        return;
    const inlay_status checked = inlay_check(context, scenario, layout, NULL);
    inlay_layout_text(context, layout, &text);
    const inlay_status redone = inlay_redo(context, layout, "west", 1, NULL, NULL);
    require(context, checked != INLAY_OK || redone != INLAY_IMPOSSIBLE,
            "a part of a good layout can be redone");
    inlay_layout_free(layout);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const RULES[] = {"tests/cli/data/hut.ini", "tests/cli/data/field.ini",
                                        "art.ini"};
    static const char *const NAMES[] = {"input.json", "input.csv", "input.txt",
                                        "input.tmx",  "input.tmj", "input.ldtk"};
    static inlay_scenario *scenarios[sizeof RULES / sizeof *RULES];
    inlay_context *context = fuzz_context();
    /* Only at its own size can a map point at an atlas. */
    inlay_set_option(context, INLAY_TILE_WIDTH, 0);
    inlay_set_option(context, INLAY_TILE_HEIGHT, 0);
    write_input(data, size);
    for (size_t i = 0; i < sizeof RULES / sizeof *RULES; i++) {
        if (!scenarios[i])
            require(context, inlay_load_file(context, RULES[i], &scenarios[i]) == INLAY_OK,
                    "the rules load");
        for (size_t name = 0; name < sizeof NAMES / sizeof *NAMES; name++)
            if (size <= LONGEST_TEXT || !strstr(NAMES[name], ".txt"))
                use(context, scenarios[i], NAMES[name]);
    }
    inlay_context_free(context);
    return 0;
}
