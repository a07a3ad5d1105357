/* Small rule files made from a seed. They mix all of the language, and each of them loads. */
#ifndef INLAY_TESTS_RANDOM_SCENARIO_H
#define INLAY_TESTS_RANDOM_SCENARIO_H

#include <stdint.h>

enum { RANDOM_SCENARIO_SIZE = 4096 };

/* Brute force counts one in about a millisecond. Many have layouts, and many have none. */
void random_scenario(uint64_t seed, char text[RANDOM_SCENARIO_SIZE]);

/* The same on a map of up to 14x14, which is too large for brute force. */
void random_large_scenario(uint64_t seed, char text[RANDOM_SCENARIO_SIZE]);

/* The same as the first, on hexagons of either kind and stagger or with storeys. */
void random_grid_scenario(uint64_t seed, char text[RANDOM_SCENARIO_SIZE]);
void random_large_grid_scenario(uint64_t seed, char text[RANDOM_SCENARIO_SIZE]);

#endif
