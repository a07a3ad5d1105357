/* Painting, drawing cells anew, and carrying an edited map over to the rules of a later save. */
#include <stdlib.h>
#include <string.h>

#include "studio/grid.h"
#include "studio/results.h"

/* A flag for each slot. */
struct slots {
    bool *flags;
    size_t count;
};

/* The page sends a set as the lengths of its runs: of slots that are out, then in, and so on. */
static enum answer read_slots(const struct call *call, const char *name, struct slots *slots)
{
    const json_t *runs = json_object_get(call->request, name);
    slots->count = count_slots(call->rules->scenario);
    slots->flags = calloc(slots->count, sizeof *slots->flags);
    if (!slots->flags)
        return NO_MEMORY;
    for (size_t i = 0, at = 0; i < json_array_size(runs); i++) {
        const json_t *run = json_array_get(runs, i);
        const uint64_t length = (uint64_t)json_integer_value(run);
        if (!json_is_integer(run) || length > slots->count - at)
            return MALFORMED;
        memset(slots->flags + at, i % 2 == 1, length);
        at += length;
    }
    return json_is_array(runs) ? ANSWERED : MALFORMED;
}

static enum answer repair(struct call *call, const inlay_layout *from, struct slots kept)
{
    struct studio_search search = {.is_edit = true};
    search.status = inlay_repair_cells(call->context, from, kept.flags, kept.count,
                                       inlay_seed(from), &search.layout, &search.report);
    return conclude(call, search);
}

static inlay_status paint_slot(struct call *call, inlay_layout *layout, const inlay_tile *brush,
                               size_t slot)
{
    const size_t cells = count_cells(call->rules->scenario);
    const struct cell_position at = position_of(call->rules->scenario, slot % cells);
    if (brush && brush->is_piece)
        return inlay_place_piece_3d(call->context, layout, brush->name, at.x, at.y, at.z,
                                    brush->turn, brush->flip);
    return inlay_set_tile_3d(call->context, layout, (uint32_t)(slot / cells), at.x, at.y, at.z,
                             brush ? brush->index : -1);
}

static bool paint_stroke(struct call *call, inlay_layout *layout, const inlay_tile *brush,
                         struct slots stroke)
{
    inlay_status status = INLAY_OK;
    for (size_t slot = 0; status == INLAY_OK && slot < stroke.count; slot++)
        if (stroke.flags[slot])
            status = paint_slot(call, layout, brush, slot);
    return call_note(call, status);
}

/* What was painted stays. Which cells a piece covers is seen by placing it on an empty map. */
static bool keep_stroke(struct call *call, const inlay_tile *brush, struct slots stroke,
                        struct slots kept)
{
    const inlay_scenario *scenario = call->rules->scenario;
    if (!brush || !brush->is_piece) {
        for (size_t slot = 0; slot < kept.count; slot++)
            kept.flags[slot] |= stroke.flags[slot];
        return true;
    }
    const size_t cells = count_cells(scenario);
    inlay_layout *alone;
    const bool is_placed = call_note(call, inlay_layout_new(call->context, scenario, &alone)) &&
                           paint_stroke(call, alone, brush, stroke);
    for (size_t cell = 0; is_placed && cell < cells; cell++)
        kept.flags[brush->layer * cells + cell] |=
            tile_of_cell(scenario, alone, brush->layer, cell) != NULL;
    inlay_layout_free(alone);
    return is_placed;
}

static enum answer paint(struct call *call, const inlay_tile *brush, struct slots stroke,
                         struct slots kept)
{
    inlay_layout *painted;
    enum answer answer = ANSWERED;
    if (call_note(call, inlay_layout_copy(call->context, call->result->layout, &painted)) &&
        paint_stroke(call, painted, brush, stroke) && keep_stroke(call, brush, stroke, kept)) {
        reply_set(&call->reply, "kept", reply_block(&call->reply, kept.flags, kept.count));
        answer = repair(call, painted, kept);
    }
    inlay_layout_free(painted);
    return answer;
}

/* Without a "tile" it erases. */
enum answer job_paint(struct call *call)
{
    struct slots stroke = {0}, kept = {0};
    size_t number;
    const inlay_tile *brush = call_number(call, "tile", SIZE_MAX, &number)
                                  ? inlay_listed_tile_at(call->rules->scenario, number)
                                  : NULL;
    if (!brush && json_object_get(call->request, "tile"))
        return MALFORMED;
    enum answer answer = read_slots(call, "stroke", &stroke);
    if (answer == ANSWERED)
        answer = read_slots(call, "kept", &kept);
    if (answer == ANSWERED)
        answer = paint(call, brush, stroke, kept);
    free(stroke.flags);
    free(kept.flags);
    return answer;
}

/* The slot of each cell in a piece's box, by its number. A box may reach over a seam of the map. */
static size_t slot_in_box(const inlay_scenario *scenario, const inlay_piece *box, int32_t number)
{
    const int32_t x = (box->x + number % box->width) % inlay_width(scenario),
                  y = (box->y + number / box->width % box->height) % inlay_height(scenario),
                  z = (box->z + number / box->width / box->height) % inlay_depth(scenario);
    return box->layer * count_cells(scenario) +
           (size_t)((z * inlay_height(scenario) + y) * inlay_width(scenario) + x);
}

/* A piece is drawn anew as a whole if any of its cells is. So a kept cell spares the piece's box.
 */
static void spare_kept(const struct call *call, struct slots kept, struct slots redo)
{
    const inlay_scenario *scenario = call->rules->scenario;
    const inlay_piece *piece;
    for (size_t slot = 0; slot < redo.count; slot++)
        redo.flags[slot] &= !kept.flags[slot];
    for (size_t p = 0; (piece = inlay_piece_at(call->result->layout, p)); p++) {
        const int32_t cells = piece->width * piece->height * piece->depth;
        bool is_kept = false;
        for (int32_t i = 0; !is_kept && i < cells; i++)
            is_kept = kept.flags[slot_in_box(scenario, piece, i)];
        for (int32_t i = 0; is_kept && i < cells; i++)
            redo.flags[slot_in_box(scenario, piece, i)] = false;
    }
}

/* The map keeps its own seed, which picks the variants of the art outside those cells too. */
enum answer job_redo(struct call *call)
{
    const inlay_layout *from = call->result->layout;
    struct studio_search search = {.is_edit = true};
    struct slots redo = {0}, kept = {0};
    uint64_t seed;
    enum answer answer = call_seed(call, &seed) ? read_slots(call, "slots", &redo) : MALFORMED;
    if (answer == ANSWERED)
        answer = read_slots(call, "kept", &kept);
    if (answer == ANSWERED) {
        spare_kept(call, kept, redo);
        search.status = inlay_redo_cells(call->context, from, redo.flags, redo.count, seed,
                                         &search.layout, &search.report);
        if (search.layout)
            inlay_set_seed(search.layout, inlay_seed(from));
        answer = conclude(call, search);
    }
    free(redo.flags);
    free(kept.flags);
    return answer;
}

/* A layout on its way from one scenario to another, as a .json in memory. */
struct parcel {
    void *bytes;
    size_t size;
};

static const char PARCEL_NAME[] = "the edited map.json";

static bool pack(void *data, const char *path, const void *bytes, size_t size)
{
    struct parcel *parcel = data;
    (void)path;
    free(parcel->bytes);
    *parcel = (struct parcel){malloc(size + 1), size};
    return parcel->bytes && memcpy(parcel->bytes, bytes, size);
}

static bool unpack(void *data, const char *path, const void **bytes, size_t *size)
{
    const struct parcel *parcel = data;
    *bytes = parcel->bytes;
    *size = parcel->size;
    return strcmp(path, PARCEL_NAME) == 0;
}

enum answer job_carry(struct call *call)
{
    inlay_context *context = call->context;
    struct parcel parcel = {0};
    struct slots kept = {0};
    inlay_layout *old = NULL;
    enum answer answer = read_slots(call, "kept", &kept);
    inlay_set_file_writer(context, pack, &parcel);
    inlay_set_file_reader(context, unpack, &parcel);
    if (answer == ANSWERED &&
        call_note(call, inlay_write_layout(context, call->result->layout, INLAY_BY_ENDING,
                                           PARCEL_NAME)) &&
        call_note(call,
                  inlay_read_old_layout(context, call->rules->scenario, PARCEL_NAME, 0, 0, &old)))
        answer = repair(call, old, kept);
    inlay_layout_free(old);
    free(parcel.bytes);
    free(kept.flags);
    return answer;
}
