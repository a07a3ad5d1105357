/*
 * inih says whether a line is a section, a key or a comment. It cuts long lines and names short,
 * keeps quiet about empty sections and reports one error at most. So it gets one line at a time,
 * as a short stand-in, and the text is then taken from the whole line.
 */
#include "load/syntax.h"

#include <ini.h>
#include <string.h>

#include "io/text.h"

enum { MAX_STAND_IN = 128, MAX_SHOWN = 240, TAB_WIDTH = 4 };

enum ini_line { LINE_COMMENT, LINE_SECTION, LINE_KEY, LINE_BAD };

struct parser {
    struct loader *loader;
    section_list sections;
    struct names titles;
    struct section *section; /* NULL before the first, and in one that is of no use */
    bool past_first_header;
    bool in_value;       /* whether a key came last, so that a line may continue it */
    struct entry *entry; /* that key, or NULL if it is dropped */
    size_t key_indent;
};

/* The stand-in comes between these. The probe's section shows whether it opened another. */
static const char prelude[] = "[before]\n", probe[] = "\nprobe=\n";

static int note_kind(void *kind, const char *section, const char *name, const char *value)
{
    (void)value;
    if (strcmp(name, "probe") != 0)
        *(enum ini_line *)kind = LINE_KEY;
    else if (strcmp(section, "before") != 0)
        *(enum ini_line *)kind = LINE_SECTION;
    return 1;
}

/* In the stand-in, each run of characters that mean nothing to inih is one `x`. */
static enum ini_line classify(const char *line)
{
    char stand_in[MAX_STAND_IN + sizeof probe];
    size_t length = (size_t)(stpcpy(stand_in, prelude) - stand_in);
    for (; *line && length < MAX_STAND_IN; length++) {
        const size_t run = strcspn(line, "[]=:;#");
        stand_in[length] = (char)(run ? 'x' : *line);
        line += MAX(run, 1);
    }
    memcpy(stand_in + length, probe, sizeof probe);
    enum ini_line kind = LINE_COMMENT;
    return ini_parse_string(stand_in, note_kind, &kind) == 0 ? kind : LINE_BAD;
}

struct source line_source(struct loader *loader, const char *path, uint32_t number,
                          const char *line)
{
    const size_t length = utf8_cut(line, strnlen(line, MAX_SHOWN + 1), MAX_SHOWN);
    char *shown = KEEP_NEW(loader, char, length + sizeof "...");
    memcpy(shown, line, length);
    if (line[length])
        memcpy(shown + length, "...", sizeof "...");
    return (struct source){path, number, shown};
}

/* Text from a web page has no-break spaces, and joined files have a byte order mark inside. */
static char *make_plain(char *line)
{
    static const char order_mark[] = "\xEF\xBB\xBF", no_break[] = "\xC2\xA0";
    if (strncmp(line, order_mark, strlen(order_mark)) == 0)
        line += strlen(order_mark);
    char *to = line;
    for (const char *from = line; *from; from++) {
        const bool is_space = from[0] == no_break[0] && from[1] == no_break[1];
        from += is_space;
        *to++ = (char)(is_space ? ' ' : *from);
    }
    *to = '\0';
    return line;
}

static size_t measure_indent(const char *line)
{
    size_t indent = 0;
    for (; is_blank(*line); line++)
        indent += *line == '\t' ? TAB_WIDTH - indent % TAB_WIDTH : 1;
    return indent;
}

/* The closing quote of a value that starts at `text` and is a quoted path, or NULL. */
static char *quoted_end(char *text)
{
    text += strspn(text, " \t");
    return text[0] == '"' && text[1] && !is_blank(text[1]) ? strchr(text + 1, '"') : NULL;
}

/* A quoted path, after a key or on a line of its own, may have a ` ;` in it. */
static char *strip_comment(char *line)
{
    char *start = quoted_end(line), *mark = line + strcspn(line, "=:;");
    if (!start && (*mark == '=' || *mark == ':'))
        start = quoted_end(mark + 1);
    for (char *c = strchr(start ? start : line, ';'); c; c = strchr(c + 1, ';')) {
        if (c > line && is_blank(c[-1])) {
            *c = '\0';
            break;
        }
    }
    return trim(line);
}

static void open_section(struct parser *parser, char *line, struct source source)
{
    struct loader *loader = parser->loader;
    char *end = line + strcspn(line, "]");
    if (!*end) {
        LOAD_ERROR(loader, source, "this section's name has no closing ']'");
    } else if (end[1] && end[1] != ';') {
        LOAD_ERROR(loader, source, "there is text after the section's ']'");
        LOAD_HINT(loader, "a key goes on a line of its own, and a comment starts with ';'");
    }
    *end = '\0';
    struct section *section = parser->section = section_new(loader, line + 1, source);
    parser->past_first_header = true;
    parser->in_value = false;
    if (!section)
        return;
    const uint32_t place = (uint32_t)parser->sections.count;
    const uint32_t first = section_is_unique(section)
                               ? names_add(loader, &parser->titles, section->title, place)
                               : place;
    if (first == place) {
        SCRATCH_PUSH(loader, parser->sections, section);
        return;
    }
    LOAD_ERROR(loader, source, "[%s] is given twice", section->title);
    LOAD_HINT(loader, "it is first given on line %u", parser->sections.at[first]->source.line);
    parser->sections.at[first]->is_damaged = loader->incomplete = true;
}

static void add_key(struct parser *parser, char *line, struct source source)
{
    struct loader *loader = parser->loader;
    char *mark = line + strcspn(line, "=:");
    *mark = '\0';
    parser->entry = NULL;
    if (parser->section) {
        parser->entry = section_add(loader, parser->section, trim(line), source);
        entry_add_line(loader, parser->entry, trim(mark + 1), source);
    } else if (!parser->past_first_header) {
        LOAD_ERROR(loader, source, "'%s' stands before the first section", trim(line));
        LOAD_HINT(loader, "keys belong under a line such as [map]");
        parser->past_first_header = loader->incomplete = true;
    }
}

static void report_bad_line(struct parser *parser, const char *line, struct source source)
{
    struct loader *loader = parser->loader;
    LOAD_ERROR(loader, source, "this line is neither '[section]' nor 'key = value'");
    if (strncmp(line, "//", 2) == 0)
        LOAD_HINT(loader, "a comment starts with ';' or '#'");
    else if (parser->in_value)
        LOAD_HINT(loader, "a value continues only on lines that are indented deeper than its key");
    if (parser->section)
        parser->section->is_damaged = true;
    loader->incomplete = true;
    parser->entry = NULL;
}

/* Brackets are glyphs too, but a glyph is one character. */
static bool looks_like_section(const char *line)
{
    const char *word = skip_blanks(line + 1);
    return line[0] == '[' && is_letter(word[0]) && is_letter(word[1]) && strchr(word, ']');
}

/* One letter before `=` is how legends start, and one before `:` is a drive. */
static bool looks_like_key(const char *line)
{
    size_t length = 0;
    while (is_letter(line[length]) || line[length] == '-' || line[length] == '_')
        length++;
    const char *mark = skip_blanks(line + length);
    return length > 1 && (mark[0] == '=' || (mark[0] == ':' && is_blank(mark[1])));
}

/* A row of a picture can be nothing else, so it continues a value however it is indented. */
static bool continues_value(struct parser *parser, const char *line, size_t indent,
                            struct source source)
{
    if (!parser->in_value || looks_like_section(line))
        return false;
    if (indent <= parser->key_indent)
        return line[0] == '|';
    if (!looks_like_key(line))
        return true;
    LOAD_ERROR(parser->loader, source, "this key is indented deeper than the one before it");
    LOAD_HINT(parser->loader, "that makes it a part of the other's value: indent the two alike");
    return false;
}

static void parse_line(struct parser *parser, char *whole, const char *path, uint32_t number)
{
    const enum ini_line kind = classify(skip_blanks(whole));
    if (kind == LINE_COMMENT)
        return;
    const struct source source = line_source(parser->loader, path, number, whole);
    const size_t indent = measure_indent(whole);
    char *line = strip_comment(whole);
    if (continues_value(parser, line, indent, source)) {
        if (parser->entry)
            entry_add_line(parser->loader, parser->entry, line, source);
    } else if (kind == LINE_SECTION || line[0] == '[') {
        open_section(parser, line, source);
    } else {
        if (kind == LINE_KEY && strpbrk(line, "=:"))
            add_key(parser, line, source);
        else
            report_bad_line(parser, line, source);
        parser->in_value = true;
        parser->key_indent = indent;
    }
}

section_list parse_sections(struct loader *loader, const char *path, char *text)
{
    struct parser parser = {.loader = loader};
    uint32_t number = 0;
    for (char *line = next_line(&text); line; line = next_line(&text)) {
        loader_limit(loader, FILE_SOURCE(path), "lines of rule files", ++loader->rule_lines,
                     MAX_RULE_LINES);
        parse_line(&parser, make_plain(line), path, ++number);
        if (loader->messages->errors > MAX_MESSAGES)
            loader_halt(loader);
    }
    return parser.sections;
}
