/* The order in which art is loaded, `variants`, and the values that its sections share. */
#include "load/art/art.h"

#include <string.h>

#include "base/random.h"
#include "io/text.h"
#include "load/parts/parts.h"
#include "load/steps.h"

uint32_t add_sprite(struct art_loader *art, const struct atlas *atlas, uint32_t sprite,
                    uint32_t pose)
{
    const struct lattice *lattice = art->loader->scenario->map.lattice;
    loader_limit(art->loader, atlas->source, "sprites in variants, autotiles and paint",
                 art->sprites.count + 1, MAX_FACES);
    SCRATCH_PUSH(
        art->loader, art->sprites,
        (struct art){atlas, sprite, lattice_turn(lattice, pose), lattice_flips(lattice, pose)});
    return (uint32_t)(art->loader->faces.count + art->sprites.count - 1);
}

uint64_t section_salt(const struct section *section, size_t place)
{
    uint64_t salt = section->name ? 0 : place;
    for (const char *c = section->title; *c; c++)
        salt = random_hash(salt, (unsigned char)to_lower(*c));
    return salt;
}

void require_beside(struct loader *loader, const struct section *section, const char *key,
                    const char *needed)
{
    const struct entry *entry = section_key(section, key);
    if (entry && !section_key(section, needed) && !section->is_damaged)
        LOAD_ERROR(loader, entry->source, "'%s' needs '%s'", key, needed);
}

/* Reads a part of a value as if it were all of it. */
static uint64_t weight_in(struct loader *loader, const char *what, struct token text)
{
    const struct key key = {.name = what};
    return read_weight(loader, &(struct entry){&key, *text.source, .lines = {&text, 1, 1}});
}

struct lottery read_lottery(struct loader *loader, const struct entry *entry, token_list words)
{
    loader_limit(loader, entry->source, "choices", words.count, MAX_CHOICES);
    uint64_t *sums = KEEP_NEW(loader, uint64_t, words.count), sum = 0;
    for (size_t i = 0; i < words.count; i++) {
        struct token *word = &words.at[i];
        const char *mark = strrchr(word->text, ':');
        sum +=
            mark ? weight_in(loader, "weight", (struct token){mark + 1, word->source}) : WEIGHT_ONE;
        sums[i] = sum;
        if (mark)
            word->text = scratch_text(loader, word->text, (size_t)(mark - word->text));
    }
    if (words.count > 0 && sum == 0)
        LOAD_ERROR(loader, entry->source, "some choice must have a weight above 0");
    return (struct lottery){sums, (uint32_t)words.count};
}

uint64_t read_fraction(struct loader *loader, const struct entry *entry)
{
    const char *text = read_text(loader, entry);
    const size_t length = strlen(text);
    if (length == 0)
        return WEIGHT_ONE;
    const bool is_share = text[length - 1] == '%';
    const struct token number = {trim(scratch_text(loader, text, length - is_share)),
                                 &entry->source};
    const uint64_t value = weight_in(loader, entry->key->name, number);
    if (value > WEIGHT_ONE * (is_share ? 100 : 1))
        LOAD_ERROR(loader, entry->source, "'%s' must be from 0 to 1, or a percentage up to 100%%",
                   entry->key->name);
    return MIN(is_share ? (value + 99) / 100 : value, WEIGHT_ONE);
}

uint32_t read_opacity(struct loader *loader, const struct entry *entry)
{
    return (uint32_t)((read_fraction(loader, entry) * FULL_OPACITY + WEIGHT_ONE / 2) / WEIGHT_ONE);
}

struct point read_offset(struct loader *loader, const struct entry *entry)
{
    const token_list words = read_list(loader, entry);
    const struct range allowed = {-MAX_TILE_SIDE, MAX_TILE_SIDE};
    struct point offset = {0};
    if (words.count == 2) {
        offset.x = token_integer(loader, entry->key->name, words.at[0], allowed);
        offset.y = token_integer(loader, entry->key->name, words.at[1], allowed);
    } else if (words.count > 0) {
        LOAD_ERROR(loader, entry->source, "'%s' must be two numbers, X and Y", entry->key->name);
    }
    return offset;
}

/* Each face has its cell of the first variant already. The others lie as far from their corners. */
static void load_variants(struct art_loader *art, const struct part *part,
                          const struct entry *entry, struct sprite_choice *variants)
{
    struct loader *loader = art->loader;
    token_list words;
    const struct atlas *atlas = read_atlas_words(loader, entry, "numbers", &words);
    const struct lottery lottery = read_lottery(loader, entry, words);
    uint32_t *corners = SCRATCH_NEW(loader, uint32_t, words.count);
    for (size_t i = 0; i < words.count; i++)
        corners[i] = token_sprite(loader, atlas, words.at[i]);
    const struct orientation *first = &loader->orientations.at[part->first_orientation];
    const struct orientation *last = first + part->orientation_count - 1;
    for (uint32_t f = first->first_face; f < last->first_face + last->face_count; f++) {
        const struct art *own = &loader->faces.at[f].art;
        if (!is_own_look(&loader->faces.at[f]))
            continue;
        variants[f] =
            (struct sprite_choice){(uint32_t)(loader->faces.count + art->sprites.count), lottery};
        for (size_t i = 0; i < words.count; i++)
            add_sprite(art, atlas, own->sprite - corners[0] + corners[i],
                       lattice_pose(loader->scenario->map.lattice, own->turn, own->flip));
    }
}

static void load_all_variants(struct art_loader *art)
{
    struct loader *loader = art->loader;
    struct sprite_choice *variants = NULL;
    for (uint32_t part = 1; part < loader->scenario->part_count; part++) {
        const struct entry *entry = section_key(loader->drafts[part].section, "variants");
        if (!entry || loader->messages->errors > 0 || loader->incomplete)
            continue;
        if (!variants)
            art->art->variants = variants =
                KEEP_NEW(loader, struct sprite_choice, loader->faces.count);
        load_variants(art, &loader->parts[part], entry, variants);
    }
}

/* For a load without art. Sprites are still read first, since indices go by them. */
static void drop_art(struct art_loader *art)
{
    struct loader *loader = art->loader;
    for (size_t f = 0; f < loader->faces.count; f++)
        loader->faces.at[f].art = (struct art){0};
    loader->scenario->atlas_count = art->art->autotile_count = art->art->paint_count = 0;
    art->art->variants = NULL;
    art->sprites.count = 0;
}

struct art_loader *load_variants_and_layers(struct loader *loader)
{
    struct art_loader *art = SCRATCH_NEW(loader, struct art_loader, 1);
    *art = (struct art_loader){loader, .art = KEEP_NEW(loader, struct art_rules, 1)};
    loader->scenario->art = art->art;
    load_all_variants(art);
    load_layers(art);
    art->art->sprites = art->sprites.at;
    art->art->sprite_count = (uint32_t)(loader->faces.count + art->sprites.count);
    return art;
}

void load_art_rules(struct art_loader *art)
{
    struct loader *loader = art->loader;
    load_autotiles(art);
    load_paints(art);
    load_properties(art);
    if (loader->request->without_art)
        drop_art(art);
    art->art->sprites = KEEP_LIST(loader, art->sprites);
    art->art->sprite_count = (uint32_t)(loader->faces.count + art->sprites.count);
}
