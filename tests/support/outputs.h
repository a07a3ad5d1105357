/* Pictures and layout files for tests. Each function fails the test if it cannot do its work. */
#ifndef INLAY_TESTS_OUTPUTS_H
#define INLAY_TESTS_OUTPUTS_H

#include "formats/write/write.h"
#include "io/png.h"

/* Writes FOLDER/NAME, and returns its path. No two pixels near each other are alike. */
const char *write_noise_image(const char *folder, const char *name, int32_t width, int32_t height);

/* The pixels last until the program ends. */
struct image read_test_image(const char *path);

/* As 0xRRGGBBAA, and 0 where nothing shows. */
uint32_t rgba_at(const struct image *image, int32_t x, int32_t y);

void assert_same_picture(const char *a, const char *b);

/* Writes a layout in the format of the path's ending, and returns the path. */
const char *write_test_layout(const char *path, const struct scenario *scenario,
                              const struct layout *layout, struct drawing drawing);

/* Fails unless the first error or its hint has that text. Frees the messages. */
void assert_error_says(struct messages *messages, const char *text);

/* Fails with the first error, if there is one. Frees the messages. */
void assert_no_error(struct messages *messages);

/* Runs a shell command in a folder, and says whether it succeeded. */
bool run_in(const char *folder, const char *command);

/* Where the program is missing: prints that the test skips. */
bool has_program(const char *name);

#endif
