/*
 * For a watch that judges a whole layout, by a measure of scenario/, once each face that matters to
 * it is known. Until then it may refuse a board for reasons of its own.
 */
#ifndef INLAY_COMPILE_SURVEYOR_H
#define INLAY_COMPILE_SURVEYOR_H

#include "compile/board.h"
#include "scenario/survey.h"

/* FOUND if the constraint holds or may yet, NONE if it is broken. */
typedef enum outcome survey_judge(const struct survey *survey, struct watch_board *board,
                                  const struct constraint *constraint, void *data);

struct surveyor {
    const struct constraint *constraint;
    survey_judge *judge_layout;
    survey_judge *judge_board; /* or NULL. It gets a blank layout, and may write to it */
    void *data;
    uint8_t *parts; /* CHOSEN for each that matters */
    const struct sensor *sensor;
    struct layout layout;
};

/* Starts the watch. NULL when memory runs out. */
struct surveyor *surveyor_new(struct watch_board *board, const struct constraint *constraint,
                              survey_judge *judge_layout);

/* Makes the parts of a selector matter; one that was not given has none. With `via`, all do. */
void surveyor_heed(struct surveyor *surveyor, const struct watch_board *board,
                   const struct selector *selector, const bool *via);

/* Call it after the last surveyor_heed(). */
void surveyor_finish(struct surveyor *surveyor, struct watch_board *board);

/* For a measure that returns false both at the first fault and when the survey fails. */
static inline enum outcome survey_outcome(const struct survey *survey, bool holds)
{
    return !survey_goes_on(survey, 0) ? OUTCOME_UNDECIDED : holds ? OUTCOME_FOUND : OUTCOME_NONE;
}

#endif
