#include "formats/ldtk/identifiers.h"

#include "formats/ldtk/project.h"
#include "io/stream.h"
#include "io/text.h"

/* LDtk itself would drop a digit at the start, and the second of two underscores. */
static const char *plain_word(struct arena *arena, const char *text)
{
    struct stream word = MEMORY_STREAM;
    for (bool has_gap = false; *text;) {
        const uint32_t point = utf8_next(&text);
        if (point < 0x80 && !is_digit((char)point) && !is_letter((char)point)) {
            has_gap = true;
            continue;
        }
        if (word.buffer.count > 0 ? has_gap : point <= '9')
            stream_char(&word, '_');
        stream_format(&word, point < 0x80 ? "%c" : "u%04x", (int)point);
        has_gap = false;
    }
    stream_text(&word, word.buffer.count > 0 ? "" : "unnamed");
    arena->failed |= word.error != 0;
    return stream_keep_text(&word, arena);
}

const char *ldtk_identifier(struct arena *arena, struct names *taken, const char *text)
{
    const char *word = text ? plain_word(arena, text) : NULL, *name = word;
    const uint32_t place = (uint32_t)taken->count;
    for (uint32_t number = place; name && names_find(taken, name) != NO_NUMBER; number++)
        name = arena_format(arena, "%s_%u", word, (unsigned)number);
    arena->failed |= !name;
    return name && names_enter(arena, taken, name, place) ? name : "";
}

uint32_t ldtk_empty_face(const struct scenario *scenario)
{
    for (const struct part *part = scenario->parts + 1;
         part < scenario->parts + scenario->part_count; part++)
        if (!part->is_piece && part->layer == 0 && text_same(part->name, EMPTY_TILE))
            return scenario->orientations[part->first_orientation].first_face;
    return BLANK;
}

static const char *face_name(const struct scenario *scenario, const struct face *face,
                             struct arena *arena)
{
    static const char *const turns[] = {"", "_90", "_180", "_270"};
    const struct orientation *orientation = &scenario->orientations[face->orientation];
    return arena_format(arena, face->x || face->y ? "%s%s%s_x%dy%d" : "%s%s%s",
                        scenario->parts[part_shown(face)].name, orientation->flip ? "_flip" : "",
                        turns[orientation->turn], (int)face->x, (int)face->y);
}

bool ldtk_identifiers_init(struct ldtk_identifiers *identifiers, const struct scenario *scenario,
                           struct arena *arena)
{
    const uint32_t empty = ldtk_empty_face(scenario);
    *identifiers = (struct ldtk_identifiers){.first_value = scenario->faces[empty].index != 0};
    for (uint32_t layer = 0; layer < scenario->layer_count; layer++)
        ldtk_identifier(arena, &identifiers->layers, scenario->layers[layer]);
    for (uint32_t part = 0; part < scenario->part_count; part++)
        ldtk_identifier(arena, &identifiers->parts, part ? scenario->parts[part].name : "Area");
    for (uint32_t index = 0; index < scenario->index_count; index++) {
        const uint32_t face = scenario->index_faces[index];
        ldtk_identifier(arena, &identifiers->indices,
                        face ? face_name(scenario, &scenario->faces[face], arena) : "");
    }
    return !arena->failed;
}
