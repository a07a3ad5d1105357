#include "studio/shelf.h"

#include <stdlib.h>

/* Edited maps have a share of their own, so that looking at seeds never pushes one out. */
enum { MOST_RESULTS = 200, MOST_BYTES = 512 << 20, LOADS_TO_LIVE = 4 };

struct shelf_item *item_new(struct shelf *shelf, struct shelf_item *rules)
{
    struct shelf_item *item = malloc(sizeof *item);
    if (!item)
        return NULL;
    *item = (struct shelf_item){rules ? ITEM_RESULT : ITEM_RULES, .rules = rules,
                                .fixing = PTHREAD_MUTEX_INITIALIZER, .users = 1};
    pthread_mutex_lock(&shelf->lock);
    if (rules)
        rules->users++;
    pthread_mutex_unlock(&shelf->lock);
    return item;
}

/* Under the lock. */
static void item_free(struct shelf_item *item)
{
    inlay_report_free(item->report);
    inlay_contents_free(item->contents);
    inlay_layout_free(item->layout);
    if (item->rules)
        item->rules->users--;
    inlay_scenario_free(item->scenario);
    files_free(&item->files);
    json_decref(item->settings);
    pthread_mutex_destroy(&item->fixing);
    free(item);
}

/* The latest of each share stays, however large it is. */
static void trim(struct shelf *shelf)
{
    size_t counts[2] = {0}, bytes[2] = {0};
    for (struct shelf_item **link = &shelf->newest, *item; (item = *link);) {
        const bool share = item->is_edited;
        const bool is_old = !item->is_edited && item->loads_before + LOADS_TO_LIVE < shelf->loads;
        bytes[share] += item->bytes;
        counts[share] += item->kind == ITEM_RESULT;
        const bool is_surplus = item->kind == ITEM_RESULT && counts[share] > 1 &&
                                (counts[share] > MOST_RESULTS || bytes[share] > MOST_BYTES);
        if (item->users == 0 && (is_old || is_surplus)) {
            *link = item->older;
            item_free(item);
        } else {
            link = &item->older;
        }
    }
}

static void put_first(struct shelf *shelf, struct shelf_item *item)
{
    item->older = shelf->newest;
    item->loads_before = shelf->loads;
    shelf->newest = item;
}

void shelf_add(struct shelf *shelf, struct shelf_item *item)
{
    pthread_mutex_lock(&shelf->lock);
    item->number = ++shelf->last_number;
    shelf->loads += item->kind == ITEM_RULES;
    put_first(shelf, item);
    trim(shelf);
    pthread_mutex_unlock(&shelf->lock);
}

struct shelf_item *shelf_find(struct shelf *shelf, enum item_kind kind, int64_t number)
{
    pthread_mutex_lock(&shelf->lock);
    struct shelf_item **link = &shelf->newest;
    while (*link && ((*link)->number != number || (*link)->kind != kind))
        link = &(*link)->older;
    struct shelf_item *item = *link;
    if (item) {
        item->users++;
        *link = item->older;
        put_first(shelf, item);
    }
    pthread_mutex_unlock(&shelf->lock);
    return item;
}

void shelf_release(struct shelf *shelf, struct shelf_item *item)
{
    pthread_mutex_lock(&shelf->lock);
    if (item && --item->users == 0 && item->number == 0)
        item_free(item);
    pthread_mutex_unlock(&shelf->lock);
}

/* Each pass frees what nothing else refers to: first the results, and then their rules. */
void shelf_clear(struct shelf *shelf)
{
    while (shelf->newest)
        for (struct shelf_item **link = &shelf->newest, *item; (item = *link);) {
            if (item->users == 0) {
                *link = item->older;
                item_free(item);
            } else {
                link = &item->older;
            }
        }
}
