/* The measures of a layout, and sheets that gather those of many seeds. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "api/layout.h"
#include "api/write.h"
#include "io/text.h"
#include "render/sheet.h"
#include "scenario/chunks.h"
#include "scenario/measures.h"

enum { MAX_SHEET_SEEDS = 1000000 };

struct inlay_sheet {
    const inlay_scenario *scenario;
    struct arena arena;
    struct contact_sheet inner;
};

bool list_measures(inlay_scenario *scenario)
{
    struct scenario *inner = &scenario->inner;
    const char **names = ARENA_NEW(&inner->arena, const char *, inner->rule_count);
    uint32_t *rules = ARENA_NEW(&inner->arena, uint32_t, inner->rule_count);
    for (uint32_t r = 0; names && rules && r < inner->rule_count; r++)
        if (rule_has_measure(&inner->rules[r])) {
            names[scenario->measure_count] = inner->rules[r].section;
            rules[scenario->measure_count++] = r;
        }
    scenario->measure_names = names;
    scenario->measure_rules = rules;
    return names && rules;
}

const char *inlay_measure_name(const inlay_scenario *scenario, size_t number)
{
    return number < scenario->measure_count ? scenario->measure_names[number] : NULL;
}

/* A section such as "path long-way" also answers to its name alone. */
static bool answers_to(const char *section, const char *name)
{
    const char *space = strchr(section, ' ');
    return text_same(section, name) || (space && text_same(space + 1, name));
}

static void hint_measures(inlay_context *context, const inlay_scenario *scenario, const char *name)
{
    const char *nearest =
        inlay_nearest_word(name, scenario->measure_names, scenario->measure_count);
    struct stream list = MEMORY_STREAM;
    for (uint32_t m = 0; m < scenario->measure_count; m++)
        stream_format(&list, "%s'%s'", m ? ", " : "", scenario->measure_names[m]);
    const char *all = stream_keep_text(&list, &context->scratch);
    if (!all)
        messages_no_memory(&context->messages);
    else if (nearest)
        messages_hint(&context->messages, "did you mean '%s'?", nearest);
    else if (*all)
        messages_hint(&context->messages, "these rules measure %s", all);
    else
        messages_hint(&context->messages,
                      "these rules have no [count], [path], [area] or [quest] with a name");
}

static void refuse_measure(inlay_context *context, const inlay_scenario *scenario, const char *name)
{
    struct messages *messages = &context->messages;
    const struct rule *rule = NULL;
    const struct scenario *rules = rules_of(&scenario->inner);
    for (uint32_t r = rules->rule_count; r-- > 0;)
        rule = answers_to(rules->rules[r].section, name) ? &rules->rules[r] : rule;
    if (rule && rule_could_measure(rule)) {
        messages_error(messages, rule->source, "this [%s] has no name, and so no measure",
                       rule->section);
        messages_hint(messages, "write [%s NAME], and ask for '%s NAME'", rule->section,
                      rule->section);
        return;
    }
    if (rule)
        messages_error(messages, rule->source,
                       "[%s] has no measure: only a [count], [path], [area] or [quest] has one",
                       rule->section);
    else
        messages_error(messages, NO_SOURCE, "unknown measure '%s': the rules have no such section",
                       name);
    hint_measures(context, scenario, name);
}

/* Without brackets, and with one space between words. NULL when memory runs out. */
static const char *plain_section(struct arena *arena, const char *section)
{
    char *plain = ARENA_NEW(arena, char, strlen(section) + 1), *end = plain;
    for (const char *at = section; plain && *(at += strspn(at, "[] \t"));) {
        if (end > plain)
            *end++ = ' ';
        while (*at && !strchr("[] \t", *at))
            *end++ = *at++;
    }
    return plain;
}

inlay_status inlay_find_measure(inlay_context *context, const inlay_scenario *scenario,
                                const char *section, size_t *number)
{
    call_begin(context);
    work_clock(context, scenario, "finding a measure");
    const char *name = plain_section(&context->scratch, section), *found = NULL;
    for (uint32_t m = 0; name && m < scenario->measure_count; m++) {
        if (!answers_to(scenario->measure_names[m], name))
            continue;
        if (found)
            messages_error(&context->messages, NO_SOURCE, "'%s' may mean '%s' or '%s'", name, found,
                           scenario->measure_names[m]);
        found = scenario->measure_names[m];
        *number = m;
    }
    if (!name)
        messages_no_memory(&context->messages);
    else if (!found)
        refuse_measure(context, scenario, name);
    return call_end(context, INLAY_OK);
}

static bool measure(inlay_context *context, const inlay_layout *layout, size_t number,
                    int64_t *value)
{
    const struct scenario *scenario = &layout->scenario->inner;
    return measure_rule(scenario, &layout->inner,
                        &rules_of(scenario)->rules[layout->scenario->measure_rules[number]],
                        &context->clock, &context->messages, value);
}

inlay_status inlay_measure(inlay_context *context, const inlay_layout *layout, size_t number,
                           int64_t *value)
{
    call_begin(context);
    work_clock(context, layout->scenario, "measuring");
    *value = NO_MEASURE;
    return call_end(context,
                    status_if(number < layout->scenario->measure_count
                                  ? measure(context, layout, number, value)
                                  : messages_error(&context->messages, NO_SOURCE,
                                                   "the rules have no measure %zu", number)));
}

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
        is_well = measure(context, layout, m, &inner->measures[place * inner->name_count + m]);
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
