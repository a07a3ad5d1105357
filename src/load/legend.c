#include "load/legend.h"

#include <string.h>

#include "io/text.h"
#include "load/parts/parts.h"
#include "load/parts/selectors.h"

static void legend_define(struct loader *loader, struct shape_legend *legend, uint32_t character,
                          struct selector selector)
{
    names_add(loader, &legend->characters, scratch_character(loader, character),
              (uint32_t)legend->selectors.count);
    SCRATCH_PUSH(loader, legend->selectors, keep_selector(loader, selector));
}

static void load_legend_line(struct loader *loader, const struct entry *entry, struct token line,
                             struct shape_legend *legend)
{
    const char *rest = line.text;
    const uint32_t character = utf8_next(&rest);
    rest = skip_blanks(rest);
    if ((*rest != '=' && *rest != ':') || !rest[1] || character == '?' || strchr(rest + 1, '=')) {
        LOAD_ERROR(loader, *line.source, "a line of a legend must read 'CHARACTER = SELECTOR'");
        LOAD_HINT(loader, "for example 'w = wall door', one a line; '?' cannot be defined");
        legend->is_damaged = true;
    } else if (names_find(&legend->characters, spell(character).text) != NO_NUMBER) {
        LOAD_ERROR(loader, *line.source, "'%s' is in the legend twice", spell(character).text);
    } else {
        struct entry meaning = {.key = entry->key, .source = *line.source};
        entry_add_line(loader, &meaning, skip_blanks(rest + 1), *line.source);
        legend_define(loader, legend, character, read_selector(loader, &meaning));
    }
}

struct shape_legend read_legend(struct loader *loader, const struct section *section)
{
    const struct entry *entry = section_key(section, "legend");
    struct shape_legend legend = {.characters.keeps_case = true,
                                  .reported.keeps_case = true,
                                  .is_damaged = section->is_damaged};
    for (size_t i = 0; entry && i < entry->lines.count; i++)
        load_legend_line(loader, entry, entry->lines.at[i], &legend);
    return legend;
}

const struct selector *legend_find(const struct shape_legend *legend, uint32_t character)
{
    const uint32_t known = names_find(&legend->characters, spell(character).text);
    return known < legend->selectors.count ? legend->selectors.at[known] : NULL;
}

const struct selector *legend_or_glyph(struct loader *loader, struct shape_legend *legend,
                                       uint32_t character, struct source source)
{
    if (!legend_find(legend, character) && !is_free_cell(character) && !legend->is_damaged) {
        const uint32_t part = require_glyph(loader, character, source, &legend->reported);
        if (part != NO_NUMBER)
            legend_define(loader, legend, character, look_selector(loader, part, source));
    }
    return legend_find(legend, character);
}
