/* Settings such as "count chests.is=3", which override the files. */
#include <stdlib.h>
#include <string.h>

#include "base/typos.h"
#include "io/text.h"
#include "load/files.h"
#include "load/steps.h"
#include "load/syntax.h"

/* With no name, a setting means the only section of its kind. */
static struct section *find_only(struct loader *loader, const struct section *wanted)
{
    const section_list all = sections_of(loader, wanted->kind);
    if (all.count == 1)
        return all.at[0];
    LOAD_ERROR(loader, wanted->source, "there are %zu [%s] sections, and this must mean one",
               all.count, wanted->title);
    if (all.count > 1)
        LOAD_HINT(loader, "write '%s NAME.KEY=VALUE', or '%s#2.KEY=VALUE' for the second",
                  wanted->title, wanted->title);
    return NULL;
}

/* Cuts the number off "count#2". 0 if there is none. */
static uint32_t cut_number(char *title)
{
    char *mark = title + strcspn(title, "# \t"), *end;
    if (*mark != '#' || !is_digit(mark[1]))
        return 0;
    const unsigned long number = strtoul(mark + 1, &end, 10);
    if (number == 0 || *trim(end))
        return 0;
    *mark = '\0';
    return (uint32_t)MIN(number, UINT32_MAX);
}

/* All sections of the kind count, from 1: those with a name and those that are left out too. */
static struct section *find_numbered(struct loader *loader, const struct section *wanted,
                                     uint32_t number)
{
    uint32_t total = 0;
    for (size_t i = 0; i < loader->sections.count; i++)
        if (loader->sections.at[i]->kind == wanted->kind && ++total == number)
            return loader->sections.at[i];
    LOAD_ERROR(loader, wanted->source, "there is no [%s] number %u: the rules have %u",
               wanted->title, number, total);
    return NULL;
}

/*
 * The map and each edge exist even where no file has a section for them. A region may be made, for
 * --redo, unless its name looks like a slip for another's.
 */
static bool may_be_new(const struct loader *loader, const struct section *wanted)
{
    if (wanted->kind != &region_section)
        return wanted->kind == &map_section || wanted->kind == &edge_section;
    for (size_t i = 0; i < loader->titles.count; i++)
        if (edit_distance(wanted->title, loader->titles.at[i].text, 2) == 1)
            return false;
    return true;
}

static struct section *find_target(struct loader *loader, struct section *wanted)
{
    if (!section_is_unique(wanted))
        return find_only(loader, wanted);
    if (may_be_new(loader, wanted)) {
        const uint32_t end = (uint32_t)loader->sections.count;
        if (names_add(loader, &loader->titles, wanted->title, end) == end) {
            struct section *empty = SCRATCH_NEW(loader, struct section, 1);
            *empty = *wanted;
            SCRATCH_PUSH(loader, loader->sections, empty);
        }
    }
    const uint32_t place =
        names_require(loader, &loader->titles, "section", wanted->title, wanted->source);
    return place == NO_NUMBER ? NULL : loader->sections.at[place];
}

static void apply_setting(struct loader *loader, const char *setting)
{
    struct bytes text = {scratch_text(loader, setting, strlen(setting)), strlen(setting)};
    if (!text_clean(&text, SETTING_FILE, loader->messages))
        return;
    const struct source source = line_source(loader, SETTING_FILE, 0, text.at);
    char *value = strchr(text.at, '=');
    if (value)
        *value++ = '\0';
    char *key = strrchr(text.at, '.');
    if (!value || !key) {
        LOAD_ERROR(loader, source, "an override must read SECTION.KEY=VALUE");
        LOAD_HINT(loader, "for example map.wrap=both, or 'count chests.is=3' in quotes");
        return;
    }
    *key++ = '\0';
    const uint32_t number = cut_number(text.at = trim(text.at));
    struct section *newer = section_new(loader, text.at, source);
    if (newer && newer->kind == &include_section) {
        LOAD_ERROR(loader, source, "[include] cannot be overridden");
        return;
    }
    struct section *target = !newer   ? NULL
                             : number ? find_numbered(loader, newer, number)
                                      : find_target(loader, newer);
    if (!target)
        return;
    struct entry *entry = section_add(loader, newer, trim(key), source);
    for (char *line = next_line(&value); line; line = next_line(&value))
        entry_add_line(loader, entry, trim(line), source);
    section_override(target, newer);
}

void apply_settings(struct loader *loader)
{
    for (size_t i = 0; i < loader->request->setting_count; i++)
        apply_setting(loader, loader->request->settings[i]);
}
