/* A rule file, through to a short search whose answers must agree, and to files. */
#include "harness.h"

enum { MAX_SEARCHED_CELLS = 400 };

static void search(inlay_context *context, const inlay_scenario *scenario)
{
    inlay_layout *layout;
    inlay_report *report;
    uint64_t count;
    const inlay_status generated = inlay_generate(context, scenario, 1, &layout, &report);
    inlay_set_option(context, INLAY_COUNT_LIMIT, 1);
    if (inlay_count(context, scenario, &count) == INLAY_OK)
        require(context, generated != (count ? INLAY_IMPOSSIBLE : INLAY_OK),
                "generate and count agree");
    if (layout)
        write_and_read_back(context, scenario, layout);
    else if (report)
        inlay_write_picture(context, report, "faults.png");
    inlay_report_free(report);
    inlay_layout_free(layout);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    inlay_context *context = fuzz_context();
    inlay_scenario *scenario;
    if (inlay_load_text(context, "input.ini", (const char *)data, size, &scenario) == INLAY_OK &&
        (int64_t)inlay_width(scenario) * inlay_height(scenario) <= MAX_SEARCHED_CELLS) {
        inlay_check(context, scenario, NULL, NULL);
        search(context, scenario);
    }
    inlay_scenario_free(scenario);
    inlay_context_free(context);
    return 0;
}
