/* Glyphs: the characters that stand for tiles and pieces in pictures and in text output. */
#include <string.h>

#include "io/text.h"
#include "load/parts/parts.h"
#include "load/steps.h"

/* 0 after an error. */
static uint32_t read_glyph(struct loader *loader, struct token word)
{
    const char *rest = word.text;
    const uint32_t glyph = utf8_next(&rest);
    if (*rest) {
        LOAD_ERROR(loader, *word.source, "the glyph '%s' is more than one character", word.text);
        if (is_invisible(utf8_next(&rest)))
            LOAD_HINT(loader, "an unseen character follows the first");
        else
            LOAD_HINT(loader, "write each glyph without quotes, with spaces between them");
    } else if (glyph < 0x80 && strchr("?*;|", (int)glyph)) {
        LOAD_ERROR(loader, *word.source, "'%s' cannot be a glyph", word.text);
        LOAD_HINT(loader, "'?', '*', ';', the bar and the space have meanings of their own");
    } else if (is_invisible(glyph)) {
        LOAD_ERROR(loader, *word.source, "the unseen character U+%04X cannot be a glyph", glyph);
    } else {
        return glyph;
    }
    return 0;
}

void read_glyphs(struct loader *loader, uint32_t part)
{
    struct part_draft *draft = &loader->drafts[part];
    const token_list words = read_separated(loader, section_key(draft->section, "glyph"), " \t");
    loader->lacks_glyphs |= words.count == 0 && draft->section->is_damaged;
    for (size_t i = 0; i < words.count; i++) {
        const uint32_t glyph = read_glyph(loader, words.at[i]);
        if (!glyph) {
            loader->lacks_glyphs = draft->is_doubtful = true;
            return;
        }
        const uint32_t owner = names_add(loader, &loader->glyphs, words.at[i].text, part);
        if (owner != part) {
            const struct section *first = loader->drafts[owner].section;
            LOAD_ERROR(loader, *words.at[i].source, "'%s' is the glyph of [%s] already",
                       words.at[i].text, first->title);
            LOAD_HINT(loader, "that section is at %s:%u", first->source.file, first->source.line);
        }
        SCRATCH_PUSH(loader, draft->glyphs, glyph);
    }
    loader->parts[part].has_glyph = words.count > 0;
}

/* Gives the own look of a part's orientations one glyph, or each its own. */
static void set_glyphs(struct loader *loader, const struct part *part, const uint32_t *glyphs,
                       size_t count)
{
    for (uint32_t i = 0; i < part->orientation_count; i++) {
        const struct orientation *orientation =
            &loader->orientations.at[part->first_orientation + i];
        struct face *faces = loader->faces.at + orientation->first_face;
        for (uint32_t f = 0; f < orientation->face_count; f++)
            if (is_own_look(&faces[f]))
                faces[f].glyph = glyphs[i % count];
    }
}

void show_glyphs(struct loader *loader, uint32_t part)
{
    const struct part_draft *draft = &loader->drafts[part];
    if (check_per_orientation(loader, part, section_key(draft->section, "glyph"),
                              draft->glyphs.count))
        set_glyphs(loader, &loader->parts[part], draft->glyphs.at, draft->glyphs.count);
}

uint32_t require_glyph(struct loader *loader, uint32_t glyph, struct source source,
                       struct names *reported)
{
    const struct character_text spelling = spell(glyph);
    const uint32_t part = names_find(&loader->glyphs, spelling.text);
    if (part != NO_NUMBER || loader->incomplete || loader->lacks_glyphs ||
        names_find(reported, spelling.text) != NO_NUMBER)
        return part;
    reported->keeps_case = true;
    names_add(loader, reported, scratch_character(loader, glyph), 0);
    LOAD_ERROR(loader, source, "no tile has the glyph '%s'", spelling.text);
    if (loader->glyphs.count > 0)
        hint_choices(loader, &loader->glyphs);
    else
        LOAD_HINT(loader, "give a tile 'glyph = %s'", spelling.text);
    return NO_NUMBER;
}

static bool claim(struct loader *loader, uint32_t part, uint32_t glyph)
{
    if (names_find(&loader->glyphs, spell(glyph).text) != NO_NUMBER)
        return false;
    names_add(loader, &loader->glyphs, scratch_character(loader, glyph), part);
    set_glyphs(loader, &loader->parts[part], &glyph, 1);
    return true;
}

/* A letter or digit of the name, in either case. */
static bool claim_from_name(struct loader *loader, uint32_t part)
{
    for (const char *c = loader->parts[part].name; *c; c++) {
        if ((is_letter(*c) || is_digit(*c)) && claim(loader, part, (uint32_t)*c))
            return true;
        if (is_letter(*c) && claim(loader, part, (uint32_t)(*c ^ ('a' - 'A'))))
            return true;
    }
    return false;
}

/* Letters and digits, narrow ones first. The last span holds every glyph of every part. */
static uint32_t next_spare(uint32_t glyph)
{
    static const uint32_t spans[][2] = {
        {'a', 'z'},     {'A', 'Z'},       {'0', '9'},       {0xC0, 0xD6},        {0xF8, 0x2AF},
        {0x400, 0x481}, {0x4E00, 0x9FA5}, {0xAC00, 0xD7A3}, {0x20000, 0x10FFFD},
    };
    for (size_t i = 0; i + 1 < COUNT_OF(spans); i++)
        if (glyph == spans[i][1])
            return spans[i + 1][0];
    return glyph + 1;
}

void assign_glyphs(struct loader *loader)
{
    uint32_t spare = 'a';
    for (uint32_t part = 1; part < loader->scenario->part_count; part++) {
        if (loader->parts[part].has_glyph || !loader->drafts[part].has_own_look ||
            claim_from_name(loader, part))
            continue;
        while (!claim(loader, part, spare))
            spare = next_spare(spare);
    }
    struct face *faces = loader->faces.at;
    for (size_t f = 0; f < loader->faces.count; f++)
        faces[f].glyph = faces[faces[f].look].glyph;
}
