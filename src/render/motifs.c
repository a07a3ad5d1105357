#include "render/motifs.h"

#include <assert.h>
#include <string.h>

#include "base/ascii.h"

enum { MAX_WORD_LENGTH = 16 };

static const struct motif motifs[] = {
    {" sky air cloud ", 0x9ED3F0, ROLE_SKY, TEXTURE_PLAIN, ICON_NONE},
    {" void space dark abyss pit chasm hole ", 0x1D1B2A, ROLE_SKY, TEXTURE_PLAIN, ICON_NONE},
    {" empty blank none nothing free background ", 0xE9E2D0, ROLE_FLOOR, TEXTURE_PLAIN, ICON_NONE},
    {" water sea lake pond pool wet ", 0x3F86C9, ROLE_WATER, TEXTURE_WAVES, ICON_NONE},
    {" ocean deep ", 0x2C66A8, ROLE_WATER, TEXTURE_WAVES, ICON_NONE},
    {" shallow ford lagoon ", 0x69B4DC, ROLE_WATER, TEXTURE_WAVES, ICON_NONE},
    {" lava magma ", 0xE4602A, ROLE_WATER, TEXTURE_WAVES, ICON_NONE},
    {" river stream canal creek brook moat ", 0x4A94D6, ROLE_STREAM, TEXTURE_WAVES, ICON_NONE},
    {" floor room inside interior cave cavern ", 0xCDBB98, ROLE_FLOOR, TEXTURE_SLABS, ICON_NONE},
    {" dais carpet rug altar stage ", 0xB9524F, ROLE_FLOOR, TEXTURE_SLABS, ICON_NONE},
    {" square plaza pavement paving yard courtyard sidewalk ", 0xC4B8A2, ROLE_FLOOR, TEXTURE_SLABS,
     ICON_NONE},
    {" board plank deck parquet ", 0xC79A62, ROLE_FLOOR, TEXTURE_PLANKS, ICON_NONE},
    {" hall hallway corridor passage tunnel open ", 0xCDBB98, ROLE_HALL, TEXTURE_SPECKS, ICON_NONE},
    {" grass meadow turf lawn plain land field garden park verge ", 0x72B052, ROLE_LAND,
     TEXTURE_GRASS, ICON_NONE},
    {" sand beach desert dune shore coast bank ", 0xE5CF8F, ROLE_LAND, TEXTURE_SPECKS, ICON_NONE},
    {" soil dirt earth ground mud ", 0x8F6340, ROLE_LAND, TEXTURE_SPECKS, ICON_NONE},
    {" farm crop wheat ", 0xD3B04C, ROLE_LAND, TEXTURE_PLANKS, ICON_NONE},
    {" swamp marsh bog moss ", 0x5C7A4E, ROLE_LAND, TEXTURE_WAVES, ICON_NONE},
    {" snow tundra ", 0xEEF3F7, ROLE_LAND, TEXTURE_SPECKS, ICON_NONE},
    {" ice glacier ", 0xBFE2EE, ROLE_LAND, TEXTURE_WAVES, ICON_NONE},
    {" forest wood woodland jungle grove ", 0x3F8443, ROLE_GROVE, TEXTURE_GRASS, ICON_TREE},
    {" mountain peak hill highland ", 0x8F8A86, ROLE_GROVE, TEXTURE_STONE, ICON_MOUNTAIN},
    {" road path trail way lane route ", 0xC9A66B, ROLE_ROAD, TEXTURE_SPECKS, ICON_NONE},
    {" street track asphalt tarmac highway avenue ", 0x66697A, ROLE_ROAD, TEXTURE_SPECKS,
     ICON_NONE},
    {" bridge pier jetty rail railway ladder ", 0xA9743F, ROLE_ROAD, TEXTURE_PLANKS, ICON_NONE},
    {" pipe wire line cable rope ", 0xE0A33A, ROLE_ROAD, TEXTURE_PLAIN, ICON_NONE},
    {" rock stone bedrock solid ", 0x3D3A4B, ROLE_ROCK, TEXTURE_STONE, ICON_BOULDER},
    {" cliff mesa crag ridge ", 0x94806B, ROLE_ROCK, TEXTURE_CRAGS, ICON_NONE},
    {" wall brick pillar column block closed rampart ", 0x7E8298, ROLE_WALL, TEXTURE_BRICKS,
     ICON_NONE},
    {" hedge ", 0x3C7A43, ROLE_WALL, TEXTURE_CRAGS, ICON_NONE},
    {" fence ", 0x9A6B3F, ROLE_WALL, TEXTURE_PLANKS, ICON_NONE},
    {" door doorway ", 0xA86B36, ROLE_WALL, TEXTURE_DOOR, ICON_NONE},
    {" roof ", 0xBA5544, ROLE_WALL, TEXTURE_SHINGLES, ICON_NONE},
    {" ledge platform ", 0xB9814A, ROLE_WALL, TEXTURE_BRICKS, ICON_NONE},
    {" table desk bench shelf bookshelf ", 0x8C5630, ROLE_WALL, TEXTURE_PLANKS, ICON_NONE},
    {" bar counter cabinet wardrobe ", 0x69392B, ROLE_WALL, TEXTURE_PLANKS, ICON_NONE},
    {" bed sofa couch ", 0x5B7FB8, ROLE_WALL, TEXTURE_PLAIN, ICON_NONE},
    {" house home hut cottage building cabin ", 0xC2533F, ROLE_BUILDING, TEXTURE_SHINGLES,
     ICON_HOUSE},
    {" shop inn tavern store market smithy barn ", 0x4C76B0, ROLE_BUILDING, TEXTURE_SHINGLES,
     ICON_HOUSE},
    {" tower castle keep fort base church temple turret ", 0xA3A8BA, ROLE_BUILDING, TEXTURE_BRICKS,
     ICON_TOWER},
    {" village town city hamlet settlement camp ", 0xC2533F, ROLE_OBJECT, TEXTURE_SPECKS,
     ICON_HOUSE},
    {" tree oak pine palm ", 0x3F9145, ROLE_OBJECT, TEXTURE_PLAIN, ICON_TREE},
    {" bush shrub plant cactus ", 0x4E9E4A, ROLE_OBJECT, TEXTURE_PLAIN, ICON_BUSH},
    {" boulder rubble pebble obstacle statue well ", 0x9A98A3, ROLE_OBJECT, TEXTURE_PLAIN,
     ICON_BOULDER},
    {" chest treasure loot hoard ", 0xA8632F, ROLE_OBJECT, TEXTURE_PLAIN, ICON_CHEST},
    {" key ", 0xF4C63D, ROLE_OBJECT, TEXTURE_PLAIN, ICON_KEY},
    {" coin gold money pill pellet ", 0xF4C63D, ROLE_OBJECT, TEXTURE_PLAIN, ICON_COIN},
    {" gem ore crystal diamond jewel mineral ", 0x52CFE0, ROLE_OBJECT, TEXTURE_PLAIN, ICON_GEM},
    {" monster enemy goblin orc slime mob foe guard ", 0xCF4457, ROLE_OBJECT, TEXTURE_PLAIN,
     ICON_MONSTER},
    {" boss skull skeleton bone grave ", 0xE6E0D2, ROLE_OBJECT, TEXTURE_PLAIN, ICON_SKULL},
    {" player hero npc villager person ", 0x4680D6, ROLE_OBJECT, TEXTURE_PLAIN, ICON_PERSON},
    {" start spawn entrance entry flag checkpoint ", 0x45C06A, ROLE_OBJECT, TEXTURE_PLAIN,
     ICON_FLAG},
    {" finish goal ", 0xE5484D, ROLE_OBJECT, TEXTURE_PLAIN, ICON_FLAG},
    {" exit stair staircase portal ", 0x8A7BD1, ROLE_OBJECT, TEXTURE_PLAIN, ICON_STAIRS},
    {" gate lock portcullis ", 0xB4BCCB, ROLE_OBJECT, TEXTURE_PLAIN, ICON_GATE},
    {" barrel keg cask pot ", 0xA86B36, ROLE_OBJECT, TEXTURE_PLAIN, ICON_BARREL},
    {" crate box ", 0xC08D4F, ROLE_OBJECT, TEXTURE_PLAIN, ICON_CRATE},
    {" stool chair seat ", 0xC4473F, ROLE_OBJECT, TEXTURE_PLAIN, ICON_STOOL},
    {" hearth fire fireplace torch campfire brazier stove lamp ", 0xF07A2B, ROLE_OBJECT,
     TEXTURE_PLAIN, ICON_FIRE},
    {" harbour harbor port dock boat ship ", 0x9A5B2E, ROLE_OBJECT, TEXTURE_PLAIN, ICON_BOAT},
    {" queen king crown throne ", 0xF4C63D, ROLE_OBJECT, TEXTURE_PLAIN, ICON_CROWN},
    {" heart health life ", 0xE5485F, ROLE_OBJECT, TEXTURE_PLAIN, ICON_HEART},
    {" potion flask ", 0xC558D6, ROLE_OBJECT, TEXTURE_PLAIN, ICON_POTION},
    {" star relic artifact artefact shrine prize ", 0xFFD84D, ROLE_OBJECT, TEXTURE_PLAIN,
     ICON_STAR},
    {" flower mushroom ", 0xF08DB4, ROLE_OBJECT, TEXTURE_PLAIN, ICON_FLOWER},
    {" spike trap hazard ", 0xB4BCCB, ROLE_OBJECT, TEXTURE_PLAIN, ICON_SPIKES},
    {" sword weapon ", 0xB4BCCB, ROLE_OBJECT, TEXTURE_PLAIN, ICON_SWORD},
    {" red ", 0xDE5450, ROLE_PAINT, TEXTURE_PLAIN, ICON_NONE},
    {" orange ", 0xF0923C, ROLE_PAINT, TEXTURE_PLAIN, ICON_NONE},
    {" yellow ", 0xF3CF4A, ROLE_PAINT, TEXTURE_PLAIN, ICON_NONE},
    {" green ", 0x5DB565, ROLE_PAINT, TEXTURE_PLAIN, ICON_NONE},
    {" cyan teal ", 0x45BDBD, ROLE_PAINT, TEXTURE_PLAIN, ICON_NONE},
    {" blue ", 0x4682D8, ROLE_PAINT, TEXTURE_PLAIN, ICON_NONE},
    {" purple violet ", 0x9168C9, ROLE_PAINT, TEXTURE_PLAIN, ICON_NONE},
    {" pink magenta ", 0xEC86B6, ROLE_PAINT, TEXTURE_PLAIN, ICON_NONE},
    {" brown ", 0x8F6340, ROLE_PAINT, TEXTURE_PLAIN, ICON_NONE},
    {" white ", 0xF4F1E8, ROLE_PAINT, TEXTURE_PLAIN, ICON_NONE},
    {" grey gray silver ", 0x9597A3, ROLE_PAINT, TEXTURE_PLAIN, ICON_NONE},
    {" black ", 0x2B2935, ROLE_PAINT, TEXTURE_PLAIN, ICON_NONE},
};

static_assert(COUNT_OF(motifs) <= MAX_MOTIFS, "each motif has a number");

/* What the glyphs of text games usually stand for, on the lowest layer. */
static const struct {
    uint32_t glyph;
    const char *word;
} glyph_meanings[] = {{'#', "wall"}, {'.', "floor"}, {'~', "water"}, {'"', "grass"}};

struct name_word {
    char spaced[MAX_WORD_LENGTH + 3]; /* in small letters, with a space before and after */
    size_t length;
};

static bool is_in_word(char c)
{
    return is_letter(c) || (unsigned char)c >= 0x80;
}

/* Takes the next run of letters. False at the end of the name. */
static bool next_word(const char **name, struct name_word *word)
{
    while (**name && !is_in_word(**name))
        ++*name;
    *word = (struct name_word){" ", 0};
    for (; is_in_word(**name); ++*name)
        if (word->length < MAX_WORD_LENGTH)
            word->spaced[++word->length] = to_lower(**name);
    word->spaced[word->length + 1] = ' ';
    return word->length > 0;
}

/* A plural counts as its singular. */
static bool is_among(struct name_word word, const char *words)
{
    if (strstr(words, word.spaced))
        return true;
    if (word.spaced[word.length] != 's')
        return false;
    memcpy(word.spaced + word.length, " ", 2);
    return strstr(words, word.spaced) != NULL;
}

bool name_has_word(const char *name, const char *words)
{
    for (struct name_word word; next_word(&name, &word);)
        if (is_among(word, words))
            return true;
    return false;
}

const struct motif *motif_of_name(const char *name)
{
    const struct motif *found = NULL;
    for (struct name_word word; next_word(&name, &word);) {
        for (size_t i = 0; word.length > 2 && i < COUNT_OF(motifs); i++) {
            /* A colour only describes the word beside it: `key-red` is a key. */
            if (is_among(word, motifs[i].words) && (!found || motifs[i].role != ROLE_PAINT))
                found = &motifs[i];
        }
    }
    return found;
}

const struct motif *motif_of_part(const struct part *part, uint32_t glyph)
{
    const struct motif *found = motif_of_name(part->name);
    for (uint32_t t = 0; !found && t < part->tag_count; t++)
        found = motif_of_name(part->tags[t]);
    /* As a piece, a hall is a building. */
    if (part->is_piece && found && found->role == ROLE_HALL)
        return motif_of_name("house");
    for (size_t i = 0; !found && part->layer == 0 && i < COUNT_OF(glyph_meanings); i++)
        if (part->has_glyph && glyph == glyph_meanings[i].glyph)
            found = motif_of_name(glyph_meanings[i].word);
    return found;
}

const struct motif *motif_of_paint(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(motifs); i++)
        if (motifs[i].role == ROLE_PAINT && name_has_word(name, motifs[i].words))
            return &motifs[i];
    return NULL;
}

size_t motif_number(const struct motif *motif)
{
    return (size_t)(motif - motifs);
}
