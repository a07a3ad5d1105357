#include "prove/grid/facesets.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "scenario/symmetry.h"

/* About what is kept beside each set. */
enum { WORDS_OF_FACTS = 5 };

static const uint64_t *bits_of(const struct facesets *sets, faceset set)
{
    return sets->bits.at + set * sets->words;
}

/* Where the table has these faces, or else the free place for them. */
static faceset *find(const struct facesets *sets, const uint64_t *bits)
{
    uint64_t hash = 0;
    for (size_t w = 0; w < sets->words; w++)
        hash = (hash ^ (hash >> 29) ^ bits[w]) * 0x9E3779B97F4A7C15U;
    for (hash = random_hash(hash, 0);; hash++) {
        faceset *place = &sets->table.at[hash & (sets->table.count - 1)];
        if (*place == NO_FACES || !memcmp(bits_of(sets, *place), bits, sets->words * sizeof *bits))
            return place;
    }
}

/* Makes room for one more set, and keeps the table at most half full. */
static bool make_room(struct facesets *sets)
{
    const size_t needed = sets->facts.count + 1;
    if (!LIST_RESERVE(sets->facts, needed) || !LIST_RESERVE(sets->bits, needed * sets->words))
        return false;
    if (2 * needed <= sets->table.count)
        return true;
    const size_t size = MAX(2 * sets->table.count, 64);
    if (!LIST_RESERVE(sets->table, size))
        return false;
    sets->table.count = size;
    memset(sets->table.at, 0, size * sizeof *sets->table.at);
    for (faceset set = 1; set < sets->facts.count; set++)
        *find(sets, bits_of(sets, set)) = set;
    return true;
}

static faceset append_draft(struct facesets *sets)
{
    const faceset set = (faceset)sets->facts.count++;
    memcpy(sets->bits.at + set * sets->words, sets->draft, sets->words * sizeof *sets->draft);
    sets->facts.at[set] =
        (struct faceset_facts){.size = (uint32_t)bitset_count(sets->draft, sets->words)};
    return set;
}

bool facesets_init(struct facesets *sets, const struct scenario *scenario)
{
    *sets = (struct facesets){.scenario = scenario, .words = bitset_words(scenario->face_count)};
    const size_t label_words = bitset_words(scenario->label_count);
    /* A zeroed memo is right as it stands: each operation on two empty sets gives one. */
    sets->memo = memory_new((size_t)(FACESET_MINUS + 1) << FACESET_MEMO_BITS, sizeof *sets->memo);
    sets->draft = memory_new(sets->words + 2 * label_words, sizeof *sets->draft);
    sets->no_memory = !sets->memo || !sets->draft || !make_room(sets);
    if (sets->no_memory)
        return false;
    sets->shown = sets->draft + sets->words;
    sets->fitting = sets->shown + label_words;
    append_draft(sets);
    return true;
}

void facesets_free(struct facesets *sets)
{
    free(sets->bits.at);
    free(sets->facts.at);
    free(sets->table.at);
    free(sets->memo);
    free(sets->draft);
    *sets = (struct facesets){0};
}

static faceset intern_draft(struct facesets *sets)
{
    if (bitset_next(sets->draft, sets->words, 0) == BITSET_END)
        return NO_FACES;
    const faceset known = *find(sets, sets->draft);
    if (known != NO_FACES)
        return known;
    if (sets->facts.count * (sets->words + WORDS_OF_FACTS) > MOST_FACESET_WORDS)
        sets->is_full = true;
    else if (!make_room(sets))
        sets->no_memory = true;
    if (sets->is_full || sets->no_memory)
        return NO_FACES;
    faceset *place = find(sets, sets->draft);
    *place = append_draft(sets);
    return *place;
}

faceset faceset_finish(struct facesets *sets)
{
    const faceset set = intern_draft(sets);
    memset(sets->draft, 0, sets->words * sizeof *sets->draft);
    sets->work += 4 + sets->words / 2;
    return set;
}

faceset faceset_of(struct facesets *sets, uint32_t face)
{
    faceset_draft(sets, face);
    return faceset_finish(sets);
}

faceset faceset_compute(struct facesets *sets, enum faceset_operation operation, faceset a,
                        faceset b)
{
    const uint64_t *left = bits_of(sets, a), *right = bits_of(sets, b);
    for (size_t w = 0; w < sets->words; w++)
        sets->draft[w] = operation == FACESET_AND  ? left[w] & right[w]
                         : operation == FACESET_OR ? left[w] | right[w]
                                                   : left[w] & ~right[w];
    return faceset_finish(sets);
}

/* faces_fit(), for a whole set at once. */
static void draft_neighbours(struct facesets *sets, faceset set, enum side side)
{
    const struct scenario *scenario = sets->scenario;
    const size_t label_words = bitset_words(scenario->label_count);
    memset(sets->shown, 0, 2 * label_words * sizeof *sets->shown);
    EACH_FACE (f, sets, set) {
        const struct face *face = &scenario->faces[f];
        const uint32_t label = face->edges[side];
        if (face->inner[side] != BLANK) {
            faceset_draft(sets, face->inner[side]);
        } else if (!bitset_has(sets->shown, label)) {
            bitset_add(sets->shown, label);
            add_fitting_labels(scenario, label, side, sets->fitting);
        }
    }
    const enum side back = map_opposite(&scenario->map, side);
    for (uint32_t f = 0; f < scenario->face_count; f++) {
        const struct face *face = &scenario->faces[f];
        if (face->inner[back] == BLANK && bitset_has(sets->fitting, face->edges[back]))
            faceset_draft(sets, f);
    }
    if (faceset_has(sets, set, BLANK))
        faceset_draft(sets, BLANK);
}

static void draft_images(struct facesets *sets, faceset set, uint32_t motion)
{
    EACH_FACE (f, sets, set)
        for (uint32_t i = 0; i < face_image_count(sets->scenario, f, motion); i++)
            faceset_draft(sets, face_image(sets->scenario, f, motion, i));
}

faceset faceset_partners(struct facesets *sets, faceset set, uint32_t direction)
{
    if (!sets->facts.at[set].partners[direction]) {
        if (direction >= TOWARD_IMAGE)
            draft_images(sets, set, direction - TOWARD_IMAGE);
        else
            draft_neighbours(sets, set, (enum side)direction);
        sets->work += sets->scenario->face_count / 2;
        const faceset partners = faceset_finish(sets);
        sets->facts.at[set].partners[direction] = partners + 1;
    }
    return sets->facts.at[set].partners[direction] - 1;
}
