/* Writes inlay's own .json layout. */
#include "formats/document.h"
#include "formats/write/notation.h"
#include "scenario/chunks.h"
#include "scenario/measures.h"

static void note_orientation(struct notation *notation, const struct map *map,
                             const struct orientation *orientation)
{
    note_number(notation, "turn", turn_degrees(map->lattice, orientation->turn));
    note_boolean(notation, "flip", orientation->flip);
}

static void note_tiles(struct notation *notation, const struct scenario *scenario)
{
    note_open(notation, "tiles", A_LIST);
    for (uint32_t index = 0; index < scenario->index_count; index++) {
        if (scenario->index_faces[index] == BLANK)
            continue;
        const struct face *face = &scenario->faces[scenario->index_faces[index]];
        const struct part *part = &scenario->parts[part_shown(face)];
        note_open(notation, NULL, ONE_LINE_OBJECT);
        note_number(notation, "index", index);
        note_text(notation, "name", part->name);
        note_orientation(notation, &scenario->map, &scenario->orientations[face->orientation]);
        note_open(notation, "tags", ONE_LINE_LIST);
        for (uint32_t t = 0; t < part->tag_count; t++)
            note_text(notation, NULL, part->tags[t]);
        note_close(notation);
        note_close(notation);
    }
    note_close(notation);
}

static void note_pieces(struct notation *notation, const struct layout_job *job)
{
    note_open(notation, "pieces", A_LIST);
    for (struct placed_piece piece = {0};
         !notation->stream->error && next_piece(&job->layout, job->scenario, &piece);) {
        note_open(notation, NULL, ONE_LINE_OBJECT);
        note_text(notation, "name", piece.part->name);
        note_text(notation, "layer", job->scenario->layers[piece.part->layer]);
        note_number(notation, "x", piece.x);
        note_number(notation, "y", piece.y);
        if (map_is_3d(&job->scenario->map))
            note_number(notation, "z", piece.z);
        note_orientation(notation, &job->scenario->map, piece.orientation);
        note_close(notation);
    }
    note_close(notation);
}

static void note_areas(struct notation *notation, const struct layout_job *job)
{
    note_open(notation, "areas", A_LIST);
    for (size_t a = 0; a < job->areas.count; a++) {
        const struct listed_area *area = &job->areas.at[a];
        note_open(notation, NULL, ONE_LINE_OBJECT);
        note_text(notation, "name", area->name);
        note_number(notation, "x", area->box.x);
        note_number(notation, "y", area->box.y);
        note_number(notation, "width", area->box.width);
        note_number(notation, "height", area->box.height);
        if (map_is_3d(&job->scenario->map)) {
            note_number(notation, "z", area->z);
            note_number(notation, "depth", area->depth);
        }
        note_number(notation, "cells", area->cells);
        note_close(notation);
    }
    note_close(notation);
}

static void note_things(struct notation *notation, const struct layout_job *job)
{
    note_open(notation, "things", A_LIST);
    for (uint32_t t = 0; t < job->things.count && !notation->stream->error; t++) {
        const struct game_thing *thing = &job->things.at[t];
        note_open(notation, NULL, ONE_LINE_OBJECT);
        note_text(notation, "name", job->scenario->parts[thing->part].name);
        note_text(notation, "layer", job->scenario->layers[thing->layer]);
        note_number(notation, "x", thing->box.x);
        note_number(notation, "y", thing->box.y);
        if (map_is_3d(&job->scenario->map))
            note_number(notation, "z", thing->z);
        note_open(notation, "properties", ONE_LINE_OBJECT);
        for (uint32_t p = 0; p < thing->property_count; p++) {
            const char *name = thing->properties[p].name;
            const struct value *value = &thing->properties[p].value;
            if (value->type == VALUE_WHOLE)
                note_number(notation, name, value->number);
            else if (value->type == VALUE_BOOLEAN)
                note_boolean(notation, name, value->number != 0);
            else
                (value->type == VALUE_TEXT ? note_text : note_literal)(notation, name, value->text);
        }
        note_close(notation);
        note_close(notation);
    }
    note_close(notation);
}

static void note_measures(struct notation *notation, const struct layout_job *job)
{
    const struct scenario *scenario = job->scenario;
    note_open(notation, "measures", AN_OBJECT);
    for (uint32_t r = 0; r < rules_of(scenario)->rule_count; r++) {
        const struct rule *rule = &rules_of(scenario)->rules[r];
        int64_t value;
        if (!rule_has_measure(rule))
            continue;
        if (!measure_rule(scenario, job->whole, rule, job->writing->drawing.clock,
                          job->writing->messages, &value))
            break;
        if (value == NO_MEASURE)
            note_literal(notation, rule->section, "null");
        else
            note_number(notation, rule->section, value);
    }
    note_close(notation);
}

static void note_sprites(struct notation *notation, const struct scenario *scenario)
{
    note_open(notation, "sprites", A_LIST);
    note_literal(notation, NULL, "null");
    for (uint32_t s = 1; s < scenario->art->sprite_count; s++) {
        const struct art *art = sprite_art(scenario, s);
        note_open(notation, NULL, ONE_LINE_OBJECT);
        if (s < scenario->face_count)
            note_number(notation, "index", scenario->faces[s].index);
        if (art->atlas && art->atlas->name) {
            note_text(notation, "atlas", art->atlas->name);
            note_number(notation, "sprite", art->sprite);
            note_number(notation, "turn", turn_degrees(scenario->map.lattice, art->turn));
            note_boolean(notation, "flip", art->flip);
        }
        note_close(notation);
    }
    note_close(notation);
}

/* Works on a copy of the job, in which each sprite is spelled as its own number. */
static void note_art(struct notation *notation, struct layout_job job)
{
    const uint32_t count = job.scenario->art->sprite_count;
    job.arena = (struct arena){0};
    uint32_t *numbers = ARENA_NEW(&job.arena, uint32_t, count);
    for (uint32_t s = 0; numbers && s < count; s++)
        numbers[s] = s;
    const bool is_spelled =
        numbers ? spell_numbers(&job, numbers) : messages_no_memory(job.writing->messages);
    note_open(notation, "art", A_LIST);
    for (uint32_t p = 0; is_spelled && p < job.artwork.plane_count; p++) {
        const struct plane *plane = &job.artwork.planes[p];
        const char *opacity = spell_opacity(&job.arena, plane->opacity);
        if (!opacity && !messages_no_memory(job.writing->messages))
            break;
        note_open(notation, NULL, AN_OBJECT);
        note_text(notation, "name", plane->name);
        note_boolean(notation, "visible", plane->layer->is_visible);
        note_literal(notation, "opacity", opacity);
        note_number(notation, "x", plane->offset.x);
        note_number(notation, "y", plane->offset.y);
        note_grid(notation, "data", &job, plane->sprites);
        note_close(notation);
    }
    note_close(notation);
    arena_free(&job.arena);
}

/* Whether the tiles alone do not say all that is drawn. */
static bool has_art(const struct layout_job *job)
{
    const struct scenario *scenario = job->scenario;
    bool has = !job->artwork.is_plain;
    for (uint32_t p = 0; p < job->artwork.plane_count; p++) {
        const struct plane *plane = &job->artwork.planes[p];
        has |= !plane->layer->is_visible || plane->opacity != FULL_OPACITY || plane->offset.x ||
               plane->offset.y;
    }
    for (uint32_t a = 0; a < scenario->atlas_count; a++)
        has |= scenario->atlases[a].overhangs || scenario->atlases[a].tileset;
    return has;
}

bool prepare_json(struct layout_job *job)
{
    return prepare_indices(job) && prepare_artwork(job) && list_game_things(job) && list_areas(job);
}

static void note_map(struct notation *notation, const struct map *map)
{
    note_number(notation, "width", map->width);
    note_number(notation, "height", map_rows(map));
    if (map_is_3d(map))
        note_number(notation, "depth", map_depth(map));
    if (map->grid != GRID_SQUARE)
        note_text(notation, "grid", GRID_NAMES[map->grid]);
    if (map_is_of_hexagons(map))
        note_text(notation, "stagger", map->staggers_even ? "even" : "odd");
}

void write_json(const struct layout_job *job)
{
    struct notation notation = {.stream = job->stream};
    note_open(&notation, NULL, AN_OBJECT);
    note_number(&notation, "format", JSON_FORMAT);
    note_number(&notation, "generator", job->writing->generator);
    note_unsigned(&notation, "seed", job->layout.seed);
    note_map(&notation, &job->scenario->map);
    if (job->scenario->world) {
        note_open(&notation, "chunk", ONE_LINE_OBJECT);
        note_number(&notation, "x", chunks_of(job->scenario).x);
        note_number(&notation, "y", chunks_of(job->scenario).y);
        note_close(&notation);
    }
    note_tiles(&notation, job->scenario);
    note_open(&notation, "layers", A_LIST);
    for (uint32_t layer = 0; layer < job->layout.layer_count; layer++) {
        note_open(&notation, NULL, AN_OBJECT);
        note_text(&notation, "name", job->layers[layer]);
        note_grid(&notation, "data", job, layout_layer(&job->layout, layer));
        note_close(&notation);
    }
    note_close(&notation);
    note_pieces(&notation, job);
    note_areas(&notation, job);
    note_things(&notation, job);
    note_measures(&notation, job);
    if (has_art(job)) {
        note_sprites(&notation, job->scenario);
        note_art(&notation, *job);
    }
    note_close(&notation);
}
