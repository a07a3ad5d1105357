/* Writes inlay's own .json layout. */
#include "formats/document.h"
#include "formats/write/notation.h"

static void note_orientation(struct notation *notation, const struct orientation *orientation)
{
    note_number(notation, "turn", INT64_C(90) * orientation->turn);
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
        note_orientation(notation, &scenario->orientations[face->orientation]);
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
        note_orientation(notation, piece.orientation);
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
        note_number(notation, "cells", area->cells);
        note_close(notation);
    }
    note_close(notation);
}

bool prepare_json(struct layout_job *job)
{
    return prepare_indices(job) && list_areas(job);
}

void write_json(const struct layout_job *job)
{
    struct notation notation = {.stream = job->stream};
    note_open(&notation, NULL, AN_OBJECT);
    note_number(&notation, "format", JSON_FORMAT);
    note_number(&notation, "generator", job->writing->generator);
    note_unsigned(&notation, "seed", job->layout.seed);
    note_number(&notation, "width", job->scenario->map.width);
    note_number(&notation, "height", job->scenario->map.height);
    note_tiles(&notation, job->scenario);
    note_open(&notation, "layers", A_LIST);
    for (uint32_t layer = 0; layer < job->layout.layer_count; layer++) {
        note_open(&notation, NULL, AN_OBJECT);
        note_text(&notation, "name", job->layers[layer]);
        note_grid(&notation, "data", job, layer);
        note_close(&notation);
    }
    note_close(&notation);
    note_pieces(&notation, job);
    note_areas(&notation, job);
    note_close(&notation);
}
