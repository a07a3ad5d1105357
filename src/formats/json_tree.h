/* Builds small Jansson trees so that running out of memory needs one test, at the end. */
#ifndef INLAY_FORMATS_JSON_TREE_H
#define INLAY_FORMATS_JSON_TREE_H

#include <jansson.h>

#include "base/memory.h"

/* These take over what they are given, and free it all and give NULL if any of it is NULL. */
json_t *with_element(json_t *array, json_t *element);
json_t *with_member(json_t *object, const char *key, json_t *value);
const char *tree_lines(struct arena *arena, json_t *tree);

/* A string of any bytes, such as a path: those that are not UTF-8 become `?`. NULL gives null. */
json_t *tree_string(const char *bytes);

#endif
