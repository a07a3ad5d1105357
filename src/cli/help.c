/* The help, from the tables of commands and options. */
#include <ctype.h>

#include "cli/request.h"

enum { HELP_COLUMN = 27 };

static const char INTRODUCTION[] = "inlay draws tile maps from rules, or proves that none exists.\n"
                                   "\n"
                                   "Usage: inlay COMMAND [FILES] [OPTIONS]\n";

static const char FIRST_EXAMPLES[] = "  inlay init dungeon\n"
                                     "  inlay generate dungeon.ini -o map.png\n"
                                     "  inlay generate dungeon.ini --seed 7 -o map.tmx\n"
                                     "  inlay check dungeon.ini map.tmx\n";

static const char LAYOUT_FORMATS[] =
    "\n-o may be repeated, with .png .csv .json .txt .tmx .tmj .lua .ldtk or .vox.\n"
    "{seed}, {seed:03} and {layer} in a name are filled in.\n";

/* Ends a line of a list, of which `width` characters are written. */
static void print_description(FILE *file, int width, const char *description)
{
    fprintf(file, "%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", description);
}

static void print_option(FILE *file, const struct option_entry *option)
{
    int width = fprintf(file, "  ");
    if (option->letter)
        width += fprintf(file, "-%c, ", option->letter);
    width += fprintf(file, "--%s %s", option->name, option->value ? option->value : "");
    print_description(file, width, option->help);
}

static void print_commands(FILE *file)
{
    fprintf(file, "%s\nCommands:\n", INTRODUCTION);
    for (size_t i = 0; i < COMMANDS; i++)
        fprintf(file, "  %-9s %s\n", COMMAND_TABLE[i].name, COMMAND_TABLE[i].summary);
}

void print_help(FILE *file, const struct command *command)
{
    if (command)
        fprintf(file, "Usage: inlay %s %s [OPTIONS]\n\n%c%s.\n", command->name, command->operands,
                toupper(command->summary[0]), command->summary + 1);
    else
        print_commands(file);
    fprintf(file, command ? "\nOptions:\n" : "\nOptions ('inlay COMMAND --help' says whose):\n");
    for (size_t i = 0; i < OPTIONS; i++)
        if (!command || option_applies(&OPTION_TABLE[i], command))
            print_option(file, &OPTION_TABLE[i]);
    if (!command || option_applies(&OPTION_TABLE[OPTION_INDEX_PNG], command))
        fputs(LAYOUT_FORMATS, file);
    fprintf(file, "\nExamples:\n%s", command ? command->examples : FIRST_EXAMPLES);
    fprintf(file, "\nExit: %s,\n      2 bad usage, bad input or a failed write%s.\n",
            command ? command->exits : "0 done, 1 the answer is no",
            !command || option_applies(&OPTION_TABLE[OPTION_TIMEOUT], command) ? ", 3 undecided"
                                                                               : "");
    fprintf(file, "More: man inlay, man inlay-rules\n");
}
