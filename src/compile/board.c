/* Keeps the sensors up to date as rows are dropped and restored, and asks the watches. */
#include <stdlib.h>

#include "compile/primitives.h"
#include "compile/tuning.h"

enum { TRAIT_ANY_PIECE = TRAIT_PIECE << SUBJECT | TRAIT_PIECE << OBJECT };

/* It starts with every number in it. */
static struct short_list short_list_new(struct arena *arena, uint32_t bound)
{
    struct short_list list = {ARENA_NEW(arena, uint32_t, bound), 0, ARENA_NEW(arena, bool, bound)};
    for (; !arena->failed && list.count < bound; list.count++) {
        list.at[list.count] = list.count;
        list.has[list.count] = true;
    }
    return list;
}

static void short_list_add(struct short_list *list, uint32_t number)
{
    if (!list->has[number])
        list->at[list->count++] = number;
    list->has[number] = true;
}

void board_watch(struct watch_board *board, const struct constraint *constraint,
                 watch_judge *allows, void *data)
{
    struct watch *watch = ARENA_NEW(&board->arena, struct watch, 1);
    if (!watch)
        return;
    *watch = (struct watch){.constraint = constraint, .allows = allows, .data = data};
    *(board->latest ? &board->latest->next : &board->watches) = watch;
    board->latest = watch;
}

static uint32_t traits_of(const struct scenario *scenario, const struct senses *senses,
                          const struct face *face)
{
    uint32_t traits = 0;
    for (enum thing_role role = SUBJECT; role < ROLES; role++) {
        if (senses->things[role] && selector_has(senses->things[role], face->tile))
            traits |= TRAIT_THING | TRAIT_MATCHES | (uint32_t)TRAIT_TILE << role;
        if (senses->things[role] && selector_has(senses->things[role], face->piece))
            traits |= TRAIT_THING | TRAIT_MATCHES | (uint32_t)TRAIT_PIECE << role;
    }
    const uint32_t marks = senses->match && !traits ? selector_marks(senses->match, face) : 0;
    if (marks)
        traits |= marks_match(marks) ? TRAIT_MATCHES : TRAIT_SPOILS;
    for (enum side side = NORTH; senses->via && side < scenario->map.lattice->side_count; side++) {
        if (senses->via[face->edges[side]])
            traits |= (uint32_t)TRAIT_VIA << side;
        if (own_look_goes_on(scenario, face, side))
            traits |= (uint32_t)TRAIT_OWN_LOOK << side;
    }
    return traits;
}

struct sensor *board_sense(struct watch_board *board, struct senses senses)
{
    const struct scenario *scenario = board->scenario;
    struct arena *arena = &board->arena;
    struct sensor *sensor = ARENA_NEW(arena, struct sensor, 1);
    uint32_t *traits = ARENA_NEW(arena, uint32_t, scenario->face_count);
    struct view *views = ARENA_NEW(arena, struct view, board->stale.count);
    const struct short_list changes = short_list_new(arena, board->place_count);
    if (arena->failed)
        return NULL;
    for (uint32_t f = 0; f < scenario->face_count; f++)
        traits[f] = traits_of(scenario, &senses, &scenario->faces[f]);
    *sensor = (struct sensor){board->latest->sensors, traits,         views, changes,
                              senses.any_change,      senses.any_face};
    board->latest->sensors = sensor;
    return sensor;
}

bool board_goes_on(struct watch_board *board)
{
    if (board->inquiry->work < board->next_poll)
        return true;
    if (!clock_running(board->inquiry->clock))
        return false;
    board->next_poll = board->inquiry->work + WATCHER_WORK_BETWEEN_POLLS;
    return true;
}

bool board_blame(struct watch_board *board, uint32_t place)
{
    board->inquiry->blamed = place * board->layer_count;
    return false;
}

bool thing_is_sure(struct watch_board *board, const struct sensor *sensor,
                   const struct placement *thing)
{
    const struct orientation *shape = &board->scenario->orientations[thing->orientation];
    for (uint32_t i = 0; thing->orientation != BLANK && i < shape->face_count; i++) {
        const uint32_t place = thing_place(board, thing, i);
        board->inquiry->work += 4;
        if (place == NO_PLACE ||
            sensor_views(board, sensor, place)[thing->layer].face != shape->first_face + i)
            return false;
    }
    return true;
}

uint32_t list_subjects(struct watch_board *board, const struct sensor *sensor)
{
    uint32_t count = 0;
    for (uint32_t place = 0; place < board->place_count; place++) {
        for (uint32_t layer = 0; layer < board->layer_count; layer++) {
            const struct view *view = &sensor_views(board, sensor, place)[layer];
            if (view->traits[SURELY] & TRAIT_TILE << SUBJECT)
                board->subjects[count++] = thing_at(board, place, layer, BLANK);
            if (!(view->traits[SURELY] & TRAIT_PIECE << SUBJECT) || view->face == BLANK)
                continue;
            const struct placement piece = thing_at(board, place, layer, view->face);
            if (thing_place(board, &piece, 0) == place && thing_is_sure(board, sensor, &piece))
                board->subjects[count++] = piece;
        }
    }
    board->inquiry->work += board->place_count;
    return count;
}

static void board_close(void *state)
{
    struct watch_board *board = state;
    arena_free(&board->arena);
    free(board);
}

static void *board_open(const void *source)
{
    const struct compiled *compiled = source;
    struct watch_board *board = memory_new(1, sizeof *board);
    if (!board)
        return NULL;
    *board = (struct watch_board){.compiled = compiled,
                                  .scenario = compiled->scenario,
                                  .layer_count = compiled->scenario->layer_count,
                                  .place_count = compiled->place_count};
    board->is_dropped = ARENA_NEW(&board->arena, bool, compiled->matrix.row_count);
    board->faces = ARENA_NEW(&board->arena, uint32_t, compiled->matrix.row_count);
    board->stale = short_list_new(&board->arena, board->place_count * board->layer_count);
    board->urged = short_list_new(&board->arena, compiled->matrix.row_count);
    board->subjects = ARENA_NEW(&board->arena, struct placement, 2 * (size_t)board->stale.count);
    for (uint32_t i = 0; i < compiled->watched_count && !board->arena.failed; i++)
        watch_constraint(board, compiled->watched[i]);
    if (!board->arena.failed)
        return board;
    board_close(board);
    return NULL;
}

/* The entries of a row in the columns of cells come before its others. */
static void set_dropped(struct watch_board *board, uint32_t row, bool is_dropped)
{
    const struct matrix *matrix = &board->compiled->matrix;
    const uint32_t cell_columns = board->place_count * board->layer_count;
    board->is_dropped[row] = is_dropped;
    for (uint32_t e = matrix->row_starts[row];
         e < matrix->row_starts[row + 1] && matrix->entries[e].column < cell_columns; e++)
        short_list_add(&board->stale, matrix->entries[e].column);
}

static void board_drop(void *state, uint32_t row)
{
    set_dropped(state, row, true);
}

static void board_restore(void *state, uint32_t row)
{
    set_dropped(state, row, false);
}

static void look(struct watch_board *board, struct sensor *sensor, uint32_t column,
                 uint32_t face_count)
{
    struct view view = {{0, UINT32_MAX}, board->faces[0]};
    for (uint32_t i = 0; i < face_count; i++) {
        view.traits[MAYBE] |= sensor->traits[board->faces[i]];
        view.traits[SURELY] &= sensor->traits[board->faces[i]];
    }
    if (face_count != 1 || !(sensor->any_face || view.traits[SURELY] & TRAIT_ANY_PIECE))
        view.face = BLANK;
    struct view *old = &sensor->views[column];
    if (old->traits[MAYBE] != view.traits[MAYBE] || old->traits[SURELY] != view.traits[SURELY] ||
        old->face != view.face || sensor->any_change)
        short_list_add(&sensor->changes, column / board->layer_count);
    *old = view;
    board->inquiry->work += 2 + face_count;
}

static void refresh(struct watch_board *board, uint32_t column)
{
    const struct matrix *matrix = &board->compiled->matrix;
    uint32_t count = 0;
    for (uint32_t m = matrix->column_starts[column]; m < matrix->column_starts[column + 1]; m++)
        if (!board->is_dropped[matrix->members[m].row])
            board->faces[count++] = board->compiled->faces[m];
    board->inquiry->work += matrix->column_starts[column + 1] - matrix->column_starts[column];
    for (const struct watch *watch = board->watches; watch; watch = watch->next)
        for (struct sensor *sensor = watch->sensors; sensor; sensor = sensor->next)
            look(board, sensor, column, count);
}

/* A watch that failed keeps its changes, so what it says never depends on the search's past. */
static bool ask(struct watch_board *board, const struct watch *watch)
{
    bool has_changed = false;
    for (const struct sensor *sensor = watch->sensors; sensor; sensor = sensor->next)
        has_changed |= sensor->changes.count > 0;
    if (has_changed && !watch->allows(board, watch->data))
        return false;
    for (struct sensor *sensor = watch->sensors; sensor; sensor = sensor->next)
        short_list_clear(&sensor->changes);
    return true;
}

static bool board_allows(void *state, struct inquiry *inquiry)
{
    struct watch_board *board = state;
    board->inquiry = inquiry;
    for (uint32_t i = 0; i < board->stale.count; i++)
        refresh(board, board->stale.at[i]);
    short_list_clear(&board->stale);
    for (const struct watch *watch = board->watches; watch; watch = watch->next) {
        board->broken = watch->constraint;
        if (!ask(board, watch))
            return false;
    }
    return true;
}

void board_urge(struct watch_board *board, const struct sensor *sensor, uint32_t column,
                uint32_t traits)
{
    const struct matrix *matrix = &board->compiled->matrix;
    for (uint32_t m = matrix->column_starts[column]; m < matrix->column_starts[column + 1]; m++)
        if (!board->is_dropped[matrix->members[m].row] &&
            sensor->traits[board->compiled->faces[m]] & traits)
            short_list_add(&board->urged, matrix->members[m].row);
    board->inquiry->work += matrix->column_starts[column + 1] - matrix->column_starts[column];
}

static uint32_t list_urged(void *state, const uint32_t **rows)
{
    struct watch_board *board = state;
    short_list_clear(&board->urged);
    for (const struct watch *watch = board->watches; watch && board->urged.count == 0;
         watch = watch->next)
        if (watch->urge)
            watch->urge(board, watch->data);
    *rows = board->urged.at;
    return board->urged.count;
}

const struct watcher *compiled_watcher(const struct compiled *compiled, struct watcher *watcher)
{
    *watcher = (struct watcher){compiled,      board_open,   board_close, board_drop,
                                board_restore, board_allows, list_urged};
    return compiled->watched_count > 0 ? watcher : NULL;
}

enum outcome compiled_allows(const struct compiled *compiled, const uint32_t *rows,
                             uint32_t row_count, const struct constraint **broken)
{
    struct watch_board *board = board_open(compiled);
    struct inquiry inquiry = {0};
    if (!board)
        return OUTCOME_NO_MEMORY;
    for (uint32_t row = 0; row < compiled->matrix.row_count; row++)
        board->is_dropped[row] = true;
    for (uint32_t i = 0; i < row_count; i++)
        board->is_dropped[rows[i]] = false;
    const bool allows = board_allows(board, &inquiry);
    *broken = allows ? NULL : board->broken;
    board_close(board);
    return allows ? compiled_certainty(compiled) : OUTCOME_NONE;
}
