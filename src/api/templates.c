/* Listing the templates, and starting a rule file from one. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "api/write.h"
#include "io/path.h"
#include "io/png.h"
#include "io/text.h"
#include "load/load.h"

const char *template_folder(void)
{
    const char *folder = getenv("INLAY_TEMPLATES");
    return folder && *folder ? folder : TEMPLATE_FOLDER;
}

/* The templates that show the most of the language are listed first. */
static int rank_of(const char *name)
{
    static const char *const first[] = {"keep", "cliffs", "realm"};
    int rank = 0;
    while (rank < (int)COUNT_OF(first) && strcmp(name, first[rank]) != 0)
        rank++;
    return rank;
}

static int compare_names(const void *first, const void *second)
{
    const char *a = *(const char *const *)first, *b = *(const char *const *)second;
    return rank_of(a) != rank_of(b) ? rank_of(a) - rank_of(b) : strcmp(a, b);
}

/* The sorted names of the templates. They are on the disk, whatever supplies other files. */
static bool find_templates(inlay_context *context, struct texts *names)
{
    context->messages.supplier = NULL;
    DIR *folder = opendir(template_folder());
    if (!folder)
        return file_error(&context->messages, NO_SOURCE, "read", template_folder(), errno);
    bool is_well = true;
    for (const struct dirent *entry; is_well && (entry = readdir(folder));)
        if (path_has_ending(entry->d_name, ".ini")) {
            const char *name = path_stem(&context->scratch, entry->d_name);
            is_well = name && texts_add(names, name);
        }
    closedir(folder);
    if (names->list.count > 0)
        qsort(names->list.at, names->list.count, sizeof *names->list.at, compare_names);
    return is_well || messages_no_memory(&context->messages);
}

static const char *template_path(inlay_context *context, const char *name)
{
    const char *file = arena_format(&context->scratch, "%s.ini", name);
    const char *path = file ? path_join(&context->scratch, template_folder(), file) : NULL;
    if (!path)
        messages_no_memory(&context->messages);
    return path;
}

/* A template's first line is a comment that says what it is. */
static bool describe_template(inlay_context *context, const char *name, struct stream *stream)
{
    const char *path = template_path(context, name);
    struct bytes text;
    if (!path || !text_read(path, MAX_IMAGE_FILE_SIZE, NO_SOURCE, &text, &context->messages))
        return false;
    const char *about = text.at + strspn(text.at, ";# ");
    const char *line = arena_format(&context->scratch, "%-12s %.*s", name,
                                    about == text.at ? 0 : (int)strcspn(about, "\n"), about);
    free(text.at);
    if (!line)
        return messages_no_memory(&context->messages);
    stream_format(stream, "%s\n", line);
    return true;
}

inlay_status inlay_list_templates(inlay_context *context, const char **text)
{
    call_begin(context);
    struct texts names = {0};
    struct stream stream = MEMORY_STREAM;
    bool is_well = find_templates(context, &names);
    for (size_t i = 0; is_well && i < names.list.count; i++)
        is_well = describe_template(context, names.list.at[i], &stream);
    texts_free(&names);
    return call_end_with_text(context, status_if(is_well), &stream, text);
}

/* The path of the template with that name, in any letter case. NULL after an error. */
static const char *choose_template(inlay_context *context, const char *name)
{
    struct texts names = {0};
    const char *path = NULL;
    if (find_templates(context, &names)) {
        const char *nearest = inlay_nearest_word(name, names.list.at, names.list.count);
        if (nearest && text_same(nearest, name)) {
            path = template_path(context, nearest);
        } else {
            messages_error(&context->messages, NO_SOURCE, "unknown template '%s'", name);
            if (nearest)
                messages_hint(&context->messages, "did you mean '%s'?", nearest);
            else
                messages_hint(&context->messages, "'inlay init' lists the templates");
        }
    }
    texts_free(&names);
    return path;
}

static bool copy_file(inlay_context *context, const char *from, const char *to)
{
    struct bytes bytes;
    if (!file_read(from, MAX_IMAGE_FILE_SIZE, NO_SOURCE, &bytes, &context->messages))
        return false;
    struct stream *stream = outputs_open(&context->outputs, to, &context->messages);
    if (stream)
        stream_write(stream, bytes.at, bytes.size);
    free(bytes.at);
    return stream;
}

/* Copies a file of the template folder to the same place beside `rules`, unless one is there. */
static bool copy_needed_file(inlay_context *context, const char *template, const char *from,
                             const char *rules)
{
    const char *relative = path_relative(&context->scratch, template, from);
    char *to = relative ? path_beside(&context->scratch, rules, relative) : NULL;
    if (!to)
        return messages_no_memory(&context->messages);
    const bool is_on_disk = !context->taker.take;
    if ((is_on_disk && file_exists(to)) || strncmp(relative, "../", 3) == 0)
        return true;
    /* A folder that cannot be made shows when the file is opened. */
    for (char *slash = to + strlen(to) - strlen(relative);
         is_on_disk && (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        mkdir(to, 0777);
        *slash = '/';
    }
    return copy_file(context, from, to);
}

static bool copy_template(inlay_context *context, const char *template, const char *rules)
{
    struct outputs *outputs = &context->outputs;
    struct scenario scenario;
    bool is_well =
        load_scenario(&(struct load_request){.path = template}, &scenario, &context->messages) &&
        context_note_inputs(context, scenario.files, scenario.file_count) &&
        outputs_protect(outputs, context->inputs.list.at, context->inputs.list.count,
                        &context->messages) &&
        copy_file(context, template, rules);
    const bool is_file =
        is_well && (outputs->taker.take || outputs->list.at[outputs->list.count - 1].temporary);
    for (uint32_t i = 0; is_file && is_well && i < scenario.file_count; i++)
        if (!file_same(scenario.files[i], template))
            is_well = copy_needed_file(context, template, scenario.files[i], rules);
    scenario_free(&scenario);
    return is_well;
}

inlay_status inlay_init(inlay_context *context, const char *template_name, const char *rules)
{
    write_begin(context, NULL);
    const char *template = choose_template(context, template_name);
    context->outputs.keep_existing = !context->options[INLAY_FORCE];
    return write_end(context, rules,
                     status_if(template && copy_template(context, template, rules)));
}
