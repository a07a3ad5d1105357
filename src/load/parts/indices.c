/*
 * The numbers that stand for faces in the output. The first own-look cell of an orientation is its
 * head. Other cells share its index, unless they have art, which differs from cell to cell.
 */
#include "load/parts/parts.h"
#include "load/steps.h"

struct numbering {
    struct loader *loader;
    uint32_t *faces; /* for each index, its face or BLANK */
    uint32_t count;  /* one more than the highest so far */
};

static uint32_t head_face(const struct loader *loader, uint32_t part, size_t orientation)
{
    const uint32_t first = loader->parts[part].first_orientation;
    uint32_t face = loader->orientations.at[first + orientation].first_face;
    while (!is_own_look(&loader->faces.at[face]))
        face++;
    return face;
}

static void give(struct numbering *numbering, uint32_t part, uint32_t face, uint32_t index)
{
    struct loader *loader = numbering->loader;
    loader_limit(loader, loader->parts[part].source, "tile indices", index + 1, MAX_INDEX + 1);
    numbering->faces[index] = face;
    numbering->count = MAX(numbering->count, index + 1);
    loader->faces.at[face].index = (int32_t)index;
}

static void give_written(struct numbering *numbering, uint32_t part)
{
    struct loader *loader = numbering->loader;
    const struct entry *entry = section_key(loader->drafts[part].section, "index");
    const token_list words = read_list(loader, entry);
    const size_t errors = loader->messages->errors;
    if (!check_per_orientation(loader, part, entry, words.count))
        return;
    for (size_t i = 0; i < words.count; i++) {
        const uint32_t index =
            (uint32_t)token_integer(loader, "index", words.at[i], (struct range){0, MAX_INDEX});
        if (loader->messages->errors > errors)
            return;
        const struct face *holder = &loader->faces.at[numbering->faces[index]];
        if (holder->index >= 0)
            LOAD_ERROR(loader, *words.at[i].source, "index %u belongs to '%s' already", index,
                       loader->parts[part_shown(holder)].name);
        else
            give(numbering, part, head_face(loader, part, i), index);
    }
}

static void give_sprites(struct numbering *numbering, uint32_t part)
{
    const struct loader *loader = numbering->loader;
    const struct part_draft *draft = &loader->drafts[part];
    for (size_t i = 0; i < draft->sprites.count && !section_key(draft->section, "index"); i++) {
        const uint32_t sprite = draft->sprites.at[i];
        if (sprite <= MAX_INDEX && numbering->faces[sprite] == BLANK)
            give(numbering, part, head_face(loader, part, i), sprite);
    }
}

static void give_lowest(struct numbering *numbering, uint32_t part, uint32_t *lowest)
{
    const uint32_t head = head_face(numbering->loader, part, 0);
    if (numbering->loader->faces.at[head].index >= 0)
        return;
    while (*lowest < numbering->count && numbering->faces[*lowest] != BLANK)
        ++*lowest;
    give(numbering, part, head, *lowest);
}

static void give_further(struct numbering *numbering, uint32_t part)
{
    const struct loader *loader = numbering->loader;
    struct face *faces = loader->faces.at;
    for (uint32_t i = 0; i < loader->parts[part].orientation_count; i++) {
        const uint32_t head = head_face(loader, part, i);
        const struct orientation *orientation = &loader->orientations.at[faces[head].orientation];
        for (uint32_t f = head; f < orientation->first_face + orientation->face_count; f++) {
            if (!is_own_look(&faces[f]) || faces[f].index >= 0)
                continue;
            if (f == head || faces[f].art.atlas)
                give(numbering, part, f, numbering->count);
            else
                faces[f].index = faces[head].index;
        }
    }
}

void assign_indices(struct loader *loader)
{
    number_list parts = {0};
    for (uint32_t part = 1; part < loader->scenario->part_count; part++)
        if (loader->drafts[part].has_own_look)
            SCRATCH_PUSH(loader, parts, part);

    struct numbering numbering = {loader, SCRATCH_NEW(loader, uint32_t, MAX_INDEX + 1), 0};
    uint32_t lowest = 0;
    for (size_t i = 0; i < parts.count; i++)
        give_written(&numbering, parts.at[i]);
    for (size_t i = 0; i < parts.count; i++)
        give_sprites(&numbering, parts.at[i]);
    for (size_t i = 0; i < parts.count; i++)
        give_lowest(&numbering, parts.at[i], &lowest);
    for (size_t i = 0; i < parts.count; i++)
        give_further(&numbering, parts.at[i]);

    struct face *faces = loader->faces.at;
    for (size_t f = 0; f < loader->faces.count; f++)
        faces[f].index = faces[faces[f].look].index;
    loader->scenario->index_faces = loader_need(
        loader, arena_copy(loader->arena, numbering.faces, numbering.count, sizeof(uint32_t)));
    loader->scenario->index_count = numbering.count;
}
