/* The tuning numbers of compiling and watching. None decides whether an answer is right. */
#ifndef INLAY_COMPILE_TUNING_H
#define INLAY_COMPILE_TUNING_H

enum {
    BUILDER_WORK_BETWEEN_POLLS = 1 << 16, /* of the clock, in rows and entries */
    WATCHER_WORK_BETWEEN_POLLS = 1 << 20, /* in the steps of an inquiry, as are these: */
    WORK_OF_A_SURVEY = 200,               /* making and freeing its arena */
    WORK_OF_A_SURVEY_STEP = 3
};

#endif
