#include "cli/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "cli/signals.h"

static const double SECONDS_BEFORE_FIRST = 1, SECONDS_BETWEEN = 0.1;

static struct {
    bool is_wanted;
    uint64_t started_ms;
    double next; /* seconds from the start */
    int width;   /* of what is on the terminal */
} line;

void progress_start(void)
{
    line.is_wanted = isatty(STDERR_FILENO);
    line.next = SECONDS_BEFORE_FIRST;
    line.started_ms = now_ms();
}

uint64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

bool progress_show(void *data, const char *stage, double done)
{
    (void)data;
    const double seconds = line.is_wanted ? (double)(now_ms() - line.started_ms) / 1000 : 0;
    if (line.is_wanted && seconds >= line.next) {
        char text[72], share[8] = "";
        if (done >= 0 && done <= 1)
            snprintf(share, sizeof share, " %d%%", (int)(done * 100));
        snprintf(text, sizeof text, "%.40s%s, %.0f s", stage, share, seconds);
        line.width = fprintf(stderr, "\r%-*s", line.width, text) - 1;
        line.next = seconds + SECONDS_BETWEEN;
    }
    return !is_interrupted();
}

void progress_erase(void)
{
    if (line.width > 0)
        fprintf(stderr, "\r%*s\r", line.width, "");
    line.width = 0;
}
