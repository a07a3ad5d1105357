/* [include]: gathers the sections of all files, each overriding those that it includes. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "io/path.h"
#include "io/text.h"
#include "load/files.h"
#include "load/steps.h"
#include "load/syntax.h"

static const struct key keys[] = {{"file", .is_required = true}, {0}};

const struct section_kind include_section = {"include", NAME_NEVER, keys, NULL};

/* Whether this is the first time that the file is met, under any name. */
static bool is_new_file(struct loader *loader, const char *path)
{
    struct stat status;
    char identity[PATH_MAX];
    const bool is_supplied = loader->messages->supplier;
    if (is_supplied ? !path_tidy(path, identity) : stat(path, &status) != 0)
        return true;
    if (!is_supplied)
        snprintf(identity, sizeof identity, "%jx %jx", (uintmax_t)status.st_dev,
                 (uintmax_t)status.st_ino);
    if (names_find(&loader->included, identity) != NO_NUMBER)
        return false;
    names_add(loader, &loader->included, scratch_text(loader, identity, strlen(identity)), 0);
    return true;
}

/* A file may include a template of its own name, so it finds itself only as a last resort. */
static const char *find_include(struct loader *loader, const char *including, const char *name)
{
    const struct load_request *request = loader->request;
    const char *itself = NULL;
    for (size_t i = 0; i <= request->include_folder_count; i++) {
        const char *neighbour =
            i == 0 ? including : scratch_join(loader, request->include_folders[i - 1], "/", "-");
        const char *path = loader_need(loader, path_given_by(&loader->scratch, neighbour, name));
        if (!input_exists(path, loader->messages))
            continue;
        if (!file_same(path, including))
            return path;
        itself = path;
    }
    return itself;
}

static void report_missing(struct loader *loader, const char *name, struct source source)
{
    LOAD_ERROR(loader, source, "cannot find '%s' to include", name);
    if (find_include(loader, source.file, scratch_join(loader, name, "", ".ini")))
        LOAD_HINT(loader, "did you mean '%s.ini'?", name);
    else if (strpbrk(name, " ,"))
        LOAD_HINT(loader, "give each file on a line of its own");
    else
        LOAD_HINT(loader, "it is not beside this file, in an include folder or a template");
    loader->incomplete = true;
}

static void merge_section(struct loader *loader, struct section *section)
{
    const uint32_t end = (uint32_t)loader->sections.count;
    const uint32_t place =
        section_is_unique(section) ? names_add(loader, &loader->titles, section->title, end) : end;
    if (place == end) {
        SCRATCH_PUSH(loader, loader->sections, section);
    } else {
        section_override(loader->sections.at[place], section);
        loader->sections.at[place]->source = section->source;
    }
}

static void gather_text(struct loader *loader, const char *path, char *text, uint32_t depth);

static void gather_file(struct loader *loader, const char *path, struct source named_at,
                        uint32_t depth)
{
    if (!is_new_file(loader, path))
        return;
    loader_limit(loader, named_at, "includes within includes", depth, MAX_INCLUDE_DEPTH);
    char *text = load_text(loader, path, MAX_RULE_BYTES, named_at);
    if (text)
        gather_text(loader, path, text, depth);
    else
        loader->incomplete = true;
}

static void gather_includes(struct loader *loader, struct section *section, uint32_t depth)
{
    section_settle(loader, section);
    const struct entry *entry = section_key(section, "file");
    loader->incomplete |= !entry;
    for (size_t i = 0; entry && i < entry->lines.count; i++) {
        const struct source source = *entry->lines.at[i].source;
        const char *name = unquote(loader, entry->lines.at[i].text);
        loader_limit(loader, source, "files", ++loader->include_count, MAX_FILES);
        const char *path = find_include(loader, source.file, name);
        if (path)
            gather_file(loader, keep_text(loader, path), source, depth + 1);
        else
            report_missing(loader, name, source);
    }
}

static void gather_text(struct loader *loader, const char *path, char *text, uint32_t depth)
{
    loader->rule_bytes += strlen(text);
    loader_limit(loader, FILE_SOURCE(path), "bytes of rule files", loader->rule_bytes,
                 MAX_RULE_BYTES);
    if (depth == 0)
        loader->scenario->text = keep_text(loader, text);
    const section_list sections = parse_sections(loader, path, text);
    for (size_t i = 0; i < sections.count; i++)
        if (sections.at[i]->kind == &include_section)
            gather_includes(loader, sections.at[i], depth);
    for (size_t i = 0; i < sections.count; i++)
        if (sections.at[i]->kind != &include_section)
            merge_section(loader, sections.at[i]);
}

void load_sections(struct loader *loader)
{
    const struct load_request *request = loader->request;
    const char *path = loader->scenario->path;
    if (request->text) {
        loader_limit(loader, FILE_SOURCE(path), "bytes of rule files", request->text_length,
                     MAX_RULE_BYTES);
        if (request->is_text_of_file)
            is_new_file(loader, path);
        struct bytes text = {scratch_text(loader, request->text, request->text_length),
                             request->text_length};
        if (text_clean(&text, path, loader->messages))
            gather_text(loader, path, text.at, 0);
    } else {
        gather_file(loader, path, NO_SOURCE, 0);
    }
    if (loader->sections.count == 0 && messages_failed(loader->messages))
        loader_halt(loader);
}
