#include "formats/depfile.h"

#include <string.h>

/* Make has no way to write these in a name. */
static bool can_be_written(const char *path)
{
    return !strpbrk(path, "\n\r\t") && (!*path || path[strlen(path) - 1] != '\\');
}

enum role { TARGET, PREREQUISITE, LATER_PREREQUISITE };

/* Make takes `=` for an assignment, unless two words stand between it and the colon. */
static bool hides_equals(const char *path, enum role role)
{
    return strchr(path, '=') && (role != LATER_PREREQUISITE || path[strspn(path, "+?!")] == '=');
}

/* Ninja knows no escape but `$$`, and a backslash before a space, `#` or `:`. */
static bool suits_ninja(const char *path, enum role role)
{
    return !strpbrk(path, "\"&'*;<>?^`|") && !hides_equals(path, role) &&
           !(role == TARGET && strchr(path, '%'));
}

/*
 * To Make, `%` is special in a target, and `|` in a prerequisite; `=` and `;` lose their meaning if
 * a function gives them.
 */
static void write_name(struct stream *stream, const char *path, enum role role)
{
    const bool is_hidden = hides_equals(path, role);
    size_t backslashes = 0;
    for (; *path; path++) {
        if (strchr(" #:;*?", *path) || *path == (role == TARGET ? '%' : '|'))
            for (size_t i = 0; i <= backslashes; i++)
                stream_char(stream, '\\');
        if ((*path == '=' && is_hidden) || *path == ';')
            stream_format(stream, "$(strip %c)", *path);
        else
            stream_write(stream, *path == '$' ? "$$" : path, *path == '$' ? 2 : 1);
        backslashes = *path == '\\' ? backslashes + 1 : 0;
    }
}

static void write_and_warn(struct stream *stream, const char *path, enum role role,
                           struct messages *messages)
{
    write_name(stream, path, role);
    if (suits_ninja(path, role))
        return;
    messages_warning(messages, NO_SOURCE, "Make reads the name %s in a depfile, but Ninja does not",
                     path);
    messages_hint(messages, "for Ninja, rename it without any of \" & ' * ; < > ? ^ ` | = %%");
}

static bool check_names(const char *const *paths, size_t count, struct messages *messages)
{
    for (size_t i = 0; i < count; i++)
        if (!can_be_written(paths[i]))
            return messages_error(messages, NO_SOURCE,
                                  "a depfile cannot name %s: Make reads no name with a line end or "
                                  "a tab in it, or a backslash at its end",
                                  paths[i]);
    return true;
}

bool write_depfile(struct outputs *outputs, const char *path, const char *const *targets,
                   size_t target_count, struct messages *messages)
{
    const char *const *inputs = outputs->inputs.list.at;
    const size_t input_count = outputs->inputs.list.count;
    if (!check_names(targets, target_count, messages) ||
        !check_names(inputs, input_count, messages))
        return false;
    struct stream *stream = outputs_open(outputs, path, messages);
    if (!stream)
        return false;
    for (size_t t = 0; t < target_count; t++) {
        write_and_warn(stream, targets[t], TARGET, messages);
        stream_char(stream, t + 1 < target_count ? ' ' : ':');
    }
    for (size_t i = 0; target_count > 0 && i < input_count; i++) {
        stream_text(stream, " \\\n  ");
        write_and_warn(stream, inputs[i], i > 0 ? LATER_PREREQUISITE : PREREQUISITE, messages);
    }
    stream_char(stream, '\n');
    /* A rule without a recipe keeps Make going when an included file is gone. */
    for (size_t i = 1; i < input_count; i++) {
        if (!suits_ninja(inputs[i], TARGET) && suits_ninja(inputs[i], LATER_PREREQUISITE))
            continue;
        stream_char(stream, '\n');
        write_name(stream, inputs[i], TARGET);
        stream_text(stream, ":\n");
    }
    return outputs_close(outputs, messages);
}
