#include "load/loader.h"

#include <inttypes.h>
#include <string.h>

#include "io/text.h"

enum { BYTES_FOR_AN_ALLOCATION = 16 };

static bool comes_after(const struct message *a, const struct message *b)
{
    return a->source.file && b->source.file && strcmp(a->source.file, b->source.file) == 0 &&
           a->source.line > b->source.line;
}

/* Errors are found kind by kind, and read best line by line. */
static void sort_messages(struct messages *messages, size_t first)
{
    struct message *list = messages->list.at;
    for (size_t i = first + 1; i < messages->list.count; i++) {
        const struct message moved = list[i];
        size_t place = first;
        while (place < i && !comes_after(&list[place], &moved))
            place++;
        memmove(list + place + 1, list + place, (i - place) * sizeof *list);
        list[place] = moved;
    }
    messages->last_was_kept = false;
}

static void run_until_halt(struct loader *loader, load_step *step, void *data)
{
    if (setjmp(loader->halt) == 0)
        step(loader, data);
}

bool loader_run(struct loader *loader, load_step *step, void *data)
{
    struct messages *messages = loader->messages;
    const size_t errors = messages->errors, first = messages->list.count;
    loader->work = budget_with_grace(loader->request ? loader->request->clock : NULL);
    run_until_halt(loader, step, data);
    arena_free(&loader->scratch);
    csv_free(&loader->table);
    texts_free(&loader->sample_files);
    sort_messages(messages, first);
    return messages->errors == errors && !messages->out_of_memory;
}

void loader_halt(struct loader *loader)
{
    longjmp(loader->halt, 1);
}

void loader_limit(struct loader *loader, struct source source, const char *what, uint64_t amount,
                  uint64_t limit)
{
    if (amount <= limit)
        return;
    LOAD_ERROR(loader, source, "too many %s: the limit is %" PRIu64, what, limit);
    loader_halt(loader);
}

void loader_work(struct loader *loader, uint64_t bytes)
{
    if (!budget_allows(&loader->work, bytes, loader->messages))
        loader_halt(loader);
}

void loader_charge(struct loader *loader, struct source source, uint64_t bytes)
{
    loader_limit(loader, source, "bytes of regions, selectors, sketches and counts",
                 loader->table_bytes + bytes, MAX_TABLE_BYTES);
    loader->table_bytes += (size_t)bytes;
    loader_work(loader, bytes);
}

void *loader_need(struct loader *loader, void *memory)
{
    if (!memory) {
        messages_no_memory(loader->messages);
        loader_halt(loader);
    }
    loader_work(loader, BYTES_FOR_AN_ALLOCATION);
    return memory;
}

char *keep_text(struct loader *loader, const char *text)
{
    return loader_need(loader, arena_text(loader->arena, text, strlen(text)));
}

char *scratch_text(struct loader *loader, const char *text, size_t length)
{
    return loader_need(loader, arena_text(&loader->scratch, text, length));
}

char *scratch_character(struct loader *loader, uint32_t character)
{
    char *text = SCRATCH_NEW(loader, char, UTF8_MAX_LENGTH + 1);
    utf8_encode(character, text);
    return text;
}

char *scratch_join(struct loader *loader, const char *first, const char *between, const char *last)
{
    char *text = SCRATCH_NEW(loader, char, strlen(first) + strlen(between) + strlen(last) + 1);
    stpcpy(stpcpy(stpcpy(text, first), between), last);
    return text;
}

void scratch_grow(struct loader *loader, void *array_pointer, size_t *capacity, size_t size)
{
    const size_t larger = *capacity * 2 + 1;
    void *old, *array = loader_need(loader, arena_new(&loader->scratch, larger, size));
    memcpy(&old, array_pointer, sizeof old);
    if (*capacity)
        memcpy(array, old, *capacity * size);
    memcpy(array_pointer, &array, sizeof array);
    *capacity = larger;
}
