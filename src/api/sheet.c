/* Sheets, which gather the measures and small pictures of many seeds. */
#include <inttypes.h>
#include <stdlib.h>

#include "api/layout.h"
#include "api/write.h"
#include "render/sheet.h"
#include "scenario/measures.h"

enum { MAX_SHEET_SEEDS = 1000000 };

struct inlay_sheet {
    const inlay_scenario *scenario;
    struct arena arena;
    struct contact_sheet inner;
};

static inlay_sheet *make_sheet(const inlay_scenario *scenario, uint64_t first_seed, size_t count,
                               bool has_pictures)
{
    inlay_sheet *sheet = memory_new(1, sizeof *sheet);
    if (!sheet)
        return NULL;
    sheet->scenario = scenario;
    sheet->inner = (struct contact_sheet){&scenario->inner, first_seed, count,
                                          .names = scenario->measure_names,
                                          .name_count = scenario->measure_count};
    sheet->inner.has_map = ARENA_NEW(&sheet->arena, bool, count);
    sheet->inner.measures = ARENA_NEW(&sheet->arena, int64_t, count * scenario->measure_count);
    if (!sheet->arena.failed &&
        (!has_pictures || sheet_reserve_thumbnails(&sheet->inner, &sheet->arena)))
        return sheet;
    inlay_sheet_free(sheet);
    return NULL;
}

inlay_status inlay_sheet_new(inlay_context *context, const inlay_scenario *scenario,
                             uint64_t first_seed, uint64_t last_seed, bool has_pictures,
                             inlay_sheet **sheet)
{
    call_begin(context);
    work_clock(context, scenario, "making a sheet");
    const uint64_t most = has_pictures ? MAX_SHEET_MAPS : MAX_SHEET_SEEDS;
    *sheet = NULL;
    if (last_seed < first_seed || last_seed - first_seed >= most)
        messages_error(&context->messages, NO_SOURCE,
                       "the seeds %" PRIu64 "..%" PRIu64 " are past the limit of 1 to %" PRIu64
                       " maps on a sheet",
                       first_seed, last_seed, most);
    else if (!(*sheet = make_sheet(scenario, first_seed, (size_t)(last_seed - first_seed) + 1,
                                   has_pictures)))
        messages_no_memory(&context->messages);
    return call_end(context, INLAY_OK);
}

void inlay_sheet_free(inlay_sheet *sheet)
{
    if (sheet)
        arena_free(&sheet->arena);
    free(sheet);
}

inlay_status inlay_sheet_add(inlay_context *context, inlay_sheet *sheet, const inlay_layout *layout)
{
    call_begin(context);
    struct messages *messages = &context->messages;
    struct clock *clock = work_clock(context, sheet->scenario, "measuring");
    const struct contact_sheet *inner = &sheet->inner;
    const uint64_t place = layout->inner.seed - inner->first_seed;
    if (layout->scenario != sheet->scenario || place >= inner->count) {
        messages_error(messages, NO_SOURCE, "the sheet is for another scenario or other seeds");
        return call_end(context, INLAY_ERROR);
    }
    bool is_well = true;
    for (uint32_t m = 0; is_well && m < inner->name_count; m++)
        is_well =
            layout_measure(context, layout, m, &inner->measures[place * inner->name_count + m]);
    inner->has_map[place] =
        is_well &&
        (!inner->thumbnails.rgb || sheet_draw_thumbnail(inner, &layout->inner, clock, messages));
    return call_end(context, status_if(inner->has_map[place]));
}

inlay_status inlay_write_sheet(inlay_context *context, const inlay_sheet *sheet,
                               const uint64_t *chosen_seed, const char *path)
{
    const struct writing writing = write_begin(context, sheet->scenario);
    struct stream *stream = NULL;
    if (sheet->inner.thumbnails.rgb)
        stream = outputs_open(writing.outputs, path, writing.messages);
    else
        messages_error(writing.messages, NO_SOURCE, "cannot write %s: the sheet has no pictures",
                       path);
    return write_end(context, path,
                     status_if(stream && sheet_save(stream, &sheet->inner, chosen_seed,
                                                    writing.drawing.threads, writing.messages)));
}

/* A name in a rule file has neither a comma nor a quote. */
static void write_table(struct stream *stream, const struct contact_sheet *sheet)
{
    stream_text(stream, "seed");
    for (uint32_t m = 0; m < sheet->name_count; m++)
        stream_format(stream, ",%s", sheet->names[m]);
    for (size_t map = 0; map < sheet->count && !stream->error; map++) {
        const int64_t *measures = &sheet->measures[map * sheet->name_count];
        stream_format(stream, "\n%" PRIu64, sheet->first_seed + map);
        for (uint32_t m = 0; m < sheet->name_count; m++) {
            stream_char(stream, ',');
            if (sheet->has_map[map] && measures[m] != NO_MEASURE)
                stream_number(stream, measures[m]);
        }
    }
    stream_char(stream, '\n');
}

inlay_status inlay_write_measures(inlay_context *context, const inlay_sheet *sheet,
                                  const char *path)
{
    const struct writing writing = write_begin(context, sheet->scenario);
    struct stream *stream = outputs_open(writing.outputs, path, writing.messages);
    if (stream)
        write_table(stream, &sheet->inner);
    return write_end(context, path, status_if(stream));
}
