/*
 * A small game that draws a new level at each staircase, with no file on disk. The rules are in the
 * program, and so is the saved game.
 *
 *     cc game.c $(pkg-config --cflags --libs inlay) -o game
 *     ./game
 *
 * Type keys and then Enter: w a s d walk, n skips a level, m shows a map in colour, k keeps the
 * level, l loads it again, and q quits.
 */
#include <inlay.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A real game would look into its pack of assets, which may hold images and tile sets too. */
static const struct {
    const char *path, *text;
} ASSETS[] = {{"levels/tiles.ini", "[tile wall]\nglyph = #\n"
                                   "[tile floor]\nglyph = .\n"
                                   "[tile corridor]\nglyph = :\nweight = 0\n"
                                   "[tile stairs]\nglyph = >\nlayer = things\non = floor\n"
                                   "[tile start]\nglyph = <\nlayer = things\non = floor\n"
                                   "[tile gold]\nglyph = $\nlayer = things\non = floor\n"
                                   "[layer things]\nobjects = yes\n"
                                   "[property coins]\nof = gold\nvalue = 1..20\nfrom = start\n"},
              {"levels/cellar.ini", "[include]\nfile = tiles.ini\n"
                                    "[map]\nsize = 40x14\nlayers = ground things\n"
                                    "[fill]\nin = border\nwith = wall\n"
                                    "[area room]\nof = floor\nis = 4..5\nform = rectangle\n"
                                    "width = 4..8\nheight = 3..5\n"
                                    "[spacing]\nof = room\nat-least = 3\nmetric = chebyshev\n"
                                    "[connect]\nthrough = floor corridor\n"
                                    "[count ends]\nof = start stairs\neach = yes\nis = 1\n"
                                    "[count treasure]\nof = gold\nper = room\nis = 1\n"
                                    "[path]\nfrom = start\nto = stairs\nthrough = floor corridor\n"
                                    "length = 20..\n"}};

enum { GROUND, THINGS, WIDTH = 40, HEIGHT = 14, CELLS = WIDTH * HEIGHT };

struct game {
    inlay_context *context;
    inlay_scenario *rules;
    inlay_layout *level;
    inlay_contents *contents;
    int32_t x, y;
    int coins;
    char *saved;
    size_t saved_size;
};

static bool find_file(void *data, const char *path, const void **bytes, size_t *size)
{
    const struct game *game = data;
    if (strcmp(path, "saved.json") == 0) {
        *bytes = game->saved;
        *size = game->saved_size;
        return game->saved != NULL;
    }
    for (size_t i = 0; i < sizeof ASSETS / sizeof *ASSETS; i++)
        if (strcmp(path, ASSETS[i].path) == 0) {
            *bytes = ASSETS[i].text;
            *size = strlen(ASSETS[i].text);
            return true;
        }
    return false;
}

static bool keep_file(void *data, const char *path, const void *bytes, size_t size)
{
    struct game *game = data;
    char *copy = malloc(size);
    if (!copy)
        return false;
    free(game->saved);
    game->saved = memcpy(copy, bytes, size);
    game->saved_size = size;
    printf("kept %s\n", path);
    return true;
}

static bool succeeded(const struct game *game, inlay_status status)
{
    const inlay_message *message;
    for (size_t i = 0; (message = inlay_message_at(game->context, i)); i++)
        fputs(message->formatted, stderr);
    return status == INLAY_OK;
}

static const inlay_thing *find_thing(const struct game *game, const char *name, bool is_underfoot)
{
    const inlay_thing *thing;
    for (size_t i = 0; (thing = inlay_thing_at(game->contents, i)); i++)
        if (strcmp(thing->name, name) == 0 &&
            (!is_underfoot || (thing->x == game->x && thing->y == game->y)))
            break;
    return thing;
}

/* Takes over the level, and puts the player at its start. */
static bool enter(struct game *game, inlay_layout *level)
{
    inlay_contents_free(game->contents);
    inlay_layout_free(game->level);
    game->level = level;
    if (!succeeded(game, inlay_list_contents(game->context, level, &game->contents)))
        return false;
    const inlay_thing *start = find_thing(game, "start", false);
    game->x = start->x;
    game->y = start->y;
    return true;
}

static bool descend(struct game *game)
{
    const uint64_t depth = game->level ? inlay_seed(game->level) + 1 : 1;
    inlay_layout *level;
    return succeeded(game, inlay_generate(game->context, game->rules, depth, &level, NULL)) &&
           enter(game, level);
}

static bool walk(struct game *game, int32_t dx, int32_t dy)
{
    if (strcmp(inlay_tile_at(game->level, GROUND, game->x + dx, game->y + dy)->name, "wall") == 0)
        return true;
    game->x += dx;
    game->y += dy;
    const inlay_thing *gold = find_thing(game, "gold", true);
    /* The contents stay as they were listed, and the level says what is still there. */
    if (gold && inlay_tile_at(game->level, THINGS, game->x, game->y)) {
        game->coins += (int)inlay_property_named(gold, "coins")->number;
        return succeeded(game,
                         inlay_set_tile(game->context, game->level, THINGS, game->x, game->y, -1));
    }
    return !find_thing(game, "stairs", true) || descend(game);
}

static bool draw_frame(const struct game *game)
{
    char glyphs[CELLS];
    int32_t indices[CELLS];
    for (uint32_t layer = GROUND; layer <= THINGS; layer++) {
        if (!succeeded(game, inlay_copy_indices(game->context, game->level, layer, indices, CELLS)))
            return false;
        const inlay_tile *tile;
        for (size_t i = 0; (tile = inlay_listed_tile_at(game->rules, i)); i++)
            for (size_t cell = 0; cell < CELLS; cell++)
                if (indices[cell] == tile->index)
                    glyphs[cell] = (char)tile->glyph;
    }
    glyphs[game->y * WIDTH + game->x] = '@';
    for (size_t y = 0; y < HEIGHT; y++)
        printf("%.*s\n", WIDTH, &glyphs[y * WIDTH]);
    const inlay_area *room = inlay_area_of_cell(game->contents, "room", game->x, game->y);
    printf("level %d, %d coins, ", (int)inlay_seed(game->level), game->coins);
    if (room)
        printf("in a room of %dx%d\n", (int)room->width, (int)room->height);
    else
        puts("in a corridor");
    return true;
}

/* The context is set to a pixel for each cell. A game with a window would make a texture. */
static bool draw_map(const struct game *game)
{
    uint8_t rgba[HEIGHT][WIDTH][4];
    if (!succeeded(game, inlay_copy_pixels(game->context, game->level, (uint8_t *)rgba,
                                           sizeof rgba[0], sizeof rgba)))
        return false;
    for (size_t y = 0; y < HEIGHT; y++) {
        for (size_t x = 0; x < WIDTH; x++)
            printf("\033[48;2;%d;%d;%dm ", rgba[y][x][0], rgba[y][x][1], rgba[y][x][2]);
        puts("\033[0m");
    }
    return true;
}

static bool obey(struct game *game, int key)
{
    inlay_layout *level;
    switch (key) {
    case 'w':
    case 's':
        return walk(game, 0, key == 's' ? 1 : -1);
    case 'a':
    case 'd':
        return walk(game, key == 'd' ? 1 : -1, 0);
    case 'n':
        return descend(game);
    case 'm':
        return draw_map(game);
    case 'k':
        return succeeded(
            game, inlay_write_layout(game->context, game->level, INLAY_BY_ENDING, "saved.json"));
    case 'l':
        return !succeeded(game,
                          inlay_read_layout(game->context, game->rules, "saved.json", &level)) ||
               enter(game, level);
    case '\n':
        return draw_frame(game);
    default:
        return true;
    }
}

int main(void)
{
    struct game game = {.context = inlay_context_new()};
    if (!game.context)
        return EXIT_FAILURE;
    inlay_set_file_reader(game.context, find_file, &game);
    inlay_set_file_writer(game.context, keep_file, &game);
    inlay_set_option(game.context, INLAY_TILE_WIDTH, 1);
    inlay_set_option(game.context, INLAY_TILE_HEIGHT, 1);

    bool is_well =
        succeeded(&game, inlay_load_file(game.context, "levels/cellar.ini", &game.rules)) &&
        descend(&game) && draw_frame(&game);
    for (int key; is_well && (key = getchar()) != EOF && key != 'q';)
        is_well = obey(&game, key);

    inlay_contents_free(game.contents);
    inlay_layout_free(game.level);
    inlay_scenario_free(game.rules);
    inlay_context_free(game.context);
    free(game.saved);
    return is_well ? EXIT_SUCCESS : EXIT_FAILURE;
}
