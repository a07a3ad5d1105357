/* A file that rules name: a Tiled tile set for an atlas, a model, or a sample in each format. */
#include <string.h>

#include "harness.h"

#define ATLAS(file, more)                                                                          \
    "[map]\nsize = 3x3\n[atlas a]\ntileset = " file "\n" more "\n[tile grass]\nsprite = a 1\n"     \
    "rotate = always\n[tile sea]\nvariants = a 0 2\n"

/* The tiles of field.ini, and those of the LDtk project among the seeds. */
#define SAMPLE(file)                                                                               \
    "[include]\nfile = field.ini\n[map]\nsize = 4x4\nlayers = walls items\ntile-size = 16\n"       \
    "[atlas sheet]\nimage = art.png\n[tile empty]\ncolor = #0000\n[tile rock]\ncolor = #000\n"     \
    "[tile walls-3]\nsprite = sheet 1\nrotate = always\n[tile gem]\nlayer = items\n"               \
    "[sample]\nsize = 2\nrotate = yes\nfile = " file "\n"

static const char *const RULES[] = {
    ATLAS("input.tsx", ""),
    ATLAS("input.tsj", "overhang = yes"),
    ATLAS("input.tsx", "[autotile]\nof = sea\nterrain = a grass"),
    SAMPLE("input.txt"),
    SAMPLE("input.csv"),
    SAMPLE("input.png"),
    SAMPLE("input.tmx"),
    SAMPLE("input.ldtk"),
    "[map]\nsize = 2x1x2\n[tile a]\nmodel = input.vox\nmirror = always\n",
    "[map]\nsize = 3x3x3\n[tile air]\ncolor = #0000\n[tile lawn]\ncolor = #0a0\n[tile pillar]\n"
    "color = #aaa\n[tile beam]\ncolor = #a00\n[sample]\nsize = 2\nrotate = yes\nfile = "
    "input.vox\n"};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_input(data, size);
    for (size_t i = 0; i < sizeof RULES / sizeof *RULES; i++) {
        inlay_context *context = fuzz_context();
        inlay_scenario *scenario;
        inlay_layout *layout = NULL;
        if (inlay_load_text(context, "rules.ini", RULES[i], strlen(RULES[i]), &scenario) ==
                INLAY_OK &&
            inlay_generate(context, scenario, 1, &layout, NULL) == INLAY_OK)
            write_and_read_back(context, scenario, layout);
        inlay_layout_free(layout);
        inlay_scenario_free(scenario);
        inlay_context_free(context);
    }
    return 0;
}
