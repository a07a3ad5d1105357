#include "formats/import/lesson.h"

static struct source source_of(const struct importer *importer)
{
    return FILE_SOURCE(importer->request->paths[0]);
}

/* "3x3", or "3x3x3". */
static const char *window_size_text(struct importer *importer, const struct lesson *lesson,
                                    const struct window_study *study)
{
    const char *flat = importer_format(importer, "%dx%d", (int)study->width, (int)study->height);
    return grids_are_3d(&lesson->grids)
               ? importer_format(importer, "%sx%d", flat, (int)study->depth)
               : flat;
}

static int32_t longest_side(const struct window_study *study)
{
    return MAX(MAX(study->width, study->height), study->depth);
}

static bool study_size(struct importer *importer, struct lesson *lesson, struct point size)
{
    lesson->study = (struct window_study){.width = size.x, .height = size.y, .depth = size.z};
    return study_windows(&lesson->grids, &lesson->study, importer->work.clock, importer->messages);
}

static bool is_usable(const struct window_study *study)
{
    return study->patterns > 0 && study->patterns <= MAX_IMPORTED_WINDOWS;
}

/* Goes on to the largest window within the present one that is usable, or else to 1x1. */
static bool shrink(struct importer *importer, struct lesson *lesson)
{
    enum { LARGEST_TO_TRY = 5 };
    const struct window_study *study = &lesson->study;
    while (!is_usable(study) && longest_side(study) > 1) {
        const int32_t side = MIN(longest_side(study) - 1, LARGEST_TO_TRY);
        if (!study_size(importer, lesson,
                        (struct point){MIN(study->width, side), MIN(study->height, side),
                                       MIN(study->depth, side)}))
            return false;
    }
    return true;
}

static bool refuse_window(struct importer *importer, struct lesson *lesson)
{
    const struct window_study asked = lesson->study;
    if (!shrink(importer, lesson))
        return false;
    if (asked.patterns == 0)
        messages_error(importer->messages, source_of(importer),
                       "this sample has no room for a window of %s",
                       window_size_text(importer, lesson, &asked));
    else
        messages_error(importer->messages, source_of(importer),
                       "this sample is past the limit of %d different windows of %s",
                       MAX_IMPORTED_WINDOWS, window_size_text(importer, lesson, &asked));
    if (is_usable(&lesson->study))
        messages_hint(importer->messages, "with --patterns %d it has %u",
                      (int)longest_side(&lesson->study), (unsigned)lesson->study.patterns);
    return false;
}

static bool check_cube(const struct importer *importer)
{
    enum { LARGEST_CUBE = 6 /* within MAX_WINDOW_CELLS */ };
    const struct import_request *request = importer->request;
    if (request->window_width == request->window_height && request->window_width <= LARGEST_CUBE)
        return true;
    messages_error(importer->messages, NO_SOURCE,
                   "for a 3D sample, --patterns is the side of a cube, from 1 to %d", LARGEST_CUBE);
    messages_hint(importer->messages,
                  "for another window, edit 'size' of the [sample] that is written");
    return false;
}

bool lesson_learn(struct importer *importer, struct lesson *lesson, int32_t usual_side)
{
    const struct import_request *request = importer->request;
    int32_t width = 1, height = 1, depth = 1;
    if (grids_are_3d(&lesson->grids) && !check_cube(importer))
        return false;
    for (size_t g = 0; g < lesson->grids.count; g++) {
        width = MAX(width, lesson->grids.at[g].width);
        height = MAX(height, lesson->grids.at[g].height);
        depth = MAX(depth, lesson->grids.at[g].depth);
    }
    if (!find_every_pair(&lesson->grids, &lesson->every_pair_occurs, importer->work.clock,
                         importer->messages))
        return false;
    width = request->window_width ? request->window_width : MIN(width, usual_side);
    height = request->window_height ? request->window_height : MIN(height, usual_side);
    depth = MIN(depth, request->window_width ? request->window_width : usual_side);
    if (!study_size(importer, lesson, (struct point){width, height, depth}))
        return false;
    if (lesson->study.patterns == 0 && !request->window_width && !shrink(importer, lesson))
        return false;
    /* Of flat maps, only one of squares may be seen from the side. */
    lesson->study.has_ground &= importer->view.grid == GRID_SQUARE || grids_are_3d(&lesson->grids);
    lesson->may_have_ground = lesson->study.has_ground && !lesson->is_level;
    lesson->study.has_ground &= lesson->is_level;
    return is_usable(&lesson->study) || refuse_window(importer, lesson);
}

static bool allows_any_window(const struct lesson *lesson)
{
    uint64_t possible = 1;
    for (int32_t cell = 0; cell < lesson->study.width * lesson->study.height * lesson->study.depth;
         cell++)
        possible = MIN(possible * lesson->grids.kinds, UINT32_MAX);
    return possible > 1 && 2 * (uint64_t)lesson->study.patterns > possible;
}

void lesson_warn(struct importer *importer, const struct lesson *lesson)
{
    const struct window_study *study = &lesson->study;
    struct messages *messages = importer->messages;
    const int side = longest_side(study);
    const char *size = window_size_text(importer, lesson, study);
    if (side == 1 && lesson->grids.kinds > 1) {
        messages_warning(messages, source_of(importer),
                         "windows of %s teach nothing but how often each tile occurs", size);
        messages_hint(messages, "try --patterns 2");
    } else if (lesson->every_pair_occurs && (side == 2 || allows_any_window(lesson))) {
        messages_warning(messages, source_of(importer),
                         "every pair of tiles occurs in this sample, so windows of %s teach "
                         "next to nothing, and maps will look like noise",
                         size);
        messages_hint(messages, "try --patterns %d", side + 1);
    } else if (!study->has_choice && !study->has_ground && lesson->grids.kinds > 1) {
        messages_warning(messages, source_of(importer), "with windows of %s this sample allows %s",
                         size,
                         study->tiles_plane ? "little but copies of itself, or of a part of it"
                                            : "only copies of itself, and no map much larger");
        messages_hint(messages, "%s, or generate with %s--set sample.wrap=both",
                      side > 2 ? importer_format(importer, "try --patterns %d",
                                                 MIN(side - 1, USUAL_WINDOW_SIDE))
                               : "draw a larger sample",
                      study->tiles_plane ? "" : "a --size and ");
    }
}

void lesson_start(struct importer *importer, const struct lesson *lesson, const char *subject)
{
    const struct sample_grid *first = lesson->grids.at;
    int32_t width = IMPORTED_MAP_SIDE, height = IMPORTED_MAP_SIDE;
    importer->depth = first->depth;
    if (lesson->study.has_ground) {
        width = MAX(width, MIN(first->width, 2 * IMPORTED_MAP_SIDE));
        height =
            first->depth ? MAX(height, MIN(first->height, 2 * IMPORTED_MAP_SIDE)) : first->height;
    } else if (!lesson->study.tiles_plane) {
        width = first->width;
        height = first->height;
    }
    importer_start_sized(importer, subject, width, height);
}

bool lesson_write(struct importer *importer, const struct lesson *lesson)
{
    struct stream *text = &importer->text;
    const bool is_3d = grids_are_3d(&lesson->grids);
    const struct window_study *study = &lesson->study;
    stream_format(text,
                  "\n; Each window of a map is one of the sample's. Larger ones stay closer to it."
                  "\n[sample]\nsize = %s",
                  study->height == study->width && (!is_3d || study->depth == study->width)
                      ? importer_format(importer, "%d", (int)study->width)
                      : window_size_text(importer, lesson, study));
    if (lesson->may_have_ground)
        stream_text(text, "\n; To keep the ground at the bottom, add: border = south");
    if (study->has_ground)
        stream_text(text, is_3d ? "\nborder = down up" : "\nborder = south");
    stream_text(text, "\nfile =");
    for (size_t g = 0; g < lesson->grids.count; g++) {
        stream_text(text, lesson->grids.count > 1 ? "\n    " : " ");
        if (!importer_path(importer, lesson->grids.at[g].file, NO_SOURCE))
            return false;
    }
    stream_char(text, '\n');
    return true;
}
