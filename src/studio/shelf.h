/*
 * What the page can name by a number: loaded rules, and the results of searches. Threads share
 * them, so none changes once it is on the shelf. Those that nobody uses go when it is full.
 */
#ifndef INLAY_STUDIO_SHELF_H
#define INLAY_STUDIO_SHELF_H

#include <jansson.h>
#include <pthread.h>

#include "inlay.h"
#include "studio/files.h"

enum item_kind { ITEM_RULES, ITEM_RESULT };

struct shelf_item {
    enum item_kind kind;
    int64_t number;

    /* Of rules. */
    inlay_scenario *scenario; /* NULL where the load failed */
    struct files files;
    json_t *settings; /* an array with those of the fixes that are being tried */

    /* Of a result. */
    struct shelf_item *rules;
    inlay_layout *layout; /* NULL where none was found */
    inlay_contents *contents;
    inlay_report *report; /* only without a layout. Its fixes are added later, under `fixing` */
    pthread_mutex_t fixing;
    bool is_edited; /* no seed gives it again */
    size_t bytes;   /* about how much memory it takes */

    /* The shelf's own. */
    struct shelf_item *older;
    uint32_t users;
    int64_t loads_before;
};

struct shelf {
    pthread_mutex_t lock;
    struct shelf_item *newest; /* by their latest use */
    int64_t last_number, loads;
};

/* One that is in use but not on the shelf, or NULL. A result is of `rules`; rules are of NULL. */
struct shelf_item *item_new(struct shelf *shelf, struct shelf_item *rules);

/* Gives it its number. It is still in use. */
void shelf_add(struct shelf *shelf, struct shelf_item *item);

/* The item is then in use. NULL if there is none. */
struct shelf_item *shelf_find(struct shelf *shelf, enum item_kind kind, int64_t number);

/* Ends a use, and frees an item that was never added. It accepts NULL. */
void shelf_release(struct shelf *shelf, struct shelf_item *item);

/* Nothing may be in use. */
void shelf_clear(struct shelf *shelf);

#endif
