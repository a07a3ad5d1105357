/* A tile set or a sample in each format that can be imported. What is written must load. */
#include "harness.h"

static const struct trial {
    const char *name;
    inlay_option option;
    uint64_t value;
} TRIALS[] = {{"input.tsx", INLAY_PAIRS, 0},        {"input.tmx", INLAY_PAIRS, 0},
              {"input.tmj", INLAY_PAIRS, 1},        {"input.tmx", INLAY_WINDOW_WIDTH, 3},
              {"input.ldtk", INLAY_PAIRS, 0},       {"input.txt", INLAY_PAIRS, 0},
              {"input.png", INLAY_WINDOW_WIDTH, 2}, {"input.png", INLAY_SCREENSHOT_TILE_WIDTH, 2},
              {"input.vox", INLAY_PAIRS, 0}};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_input(data, size);
    for (size_t i = 0; i < sizeof TRIALS / sizeof *TRIALS; i++) {
        inlay_context *context = fuzz_context();
        inlay_scenario *scenario = NULL;
        inlay_set_option(context, TRIALS[i].option, TRIALS[i].value);
        if (inlay_import(context, TRIALS[i].name, NULL, NULL, "imported.ini") == INLAY_OK)
            require(context, inlay_load_file(context, "imported.ini", &scenario) == INLAY_OK,
                    "what was imported loads");
        inlay_scenario_free(scenario);
        inlay_context_free(context);
    }
    return 0;
}
