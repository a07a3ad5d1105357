#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for fopencookie() */
#include "cli/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/console.h"
#include "cli/signals.h"

/* Else a file would get the number. It is opened the wrong way round, so that using it fails. */
static void fill_closed_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

#ifdef __GLIBC__
static ssize_t write_patiently(void *descriptor, const char *bytes, size_t size)
{
    struct pollfd waiting = {.fd = *(const int *)descriptor, .events = POLLOUT};
    size_t done = 0;
    while (done < size) {
        const ssize_t count = write(waiting.fd, bytes + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EAGAIN || poll(&waiting, 1, -1) < 0)
            break;
    }
    return (ssize_t)done;
}

/* A stream of the C library drops its text where a non-blocking pipe is full. This one waits. */
static void make_patient(FILE **stream, int *descriptor, int buffering)
{
    FILE *patient = fopencookie(descriptor, "w", (cookie_io_functions_t){.write = write_patiently});
    if (patient) {
        setvbuf(patient, NULL, buffering, BUFSIZ);
        *stream = patient;
    }
}

/* glibc reserves 64 MiB for the heap of each thread, which counts against `ulimit -v`. */
static void share_heap_under_a_limit(void)
{
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
}
#endif

/* std::set_new_handler(), where a solver brings C++ with it. */
typedef void new_handler(void);
new_handler *set_new_handler(new_handler *) __asm__("_ZSt15set_new_handlerPFvvE")
    __attribute__((weak));

/* The solver would throw an exception, which C cannot catch. */
static void on_solver_without_memory(void)
{
    usage_error("out of memory while proving");
    signals_exit(EXIT_ERROR);
}

void process_prepare(void)
{
    fill_closed_descriptors();
#ifdef __GLIBC__
    static int descriptors[] = {STDOUT_FILENO, STDERR_FILENO};
    make_patient(&stdout, &descriptors[0], isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF);
    make_patient(&stderr, &descriptors[1], _IONBF);
    share_heap_under_a_limit();
#endif
    if (set_new_handler)
        set_new_handler(on_solver_without_memory);
}

bool process_folder(char folder[PATH_MAX])
{
    if (!realpath("/proc/self/exe", folder))
        return false;
    *strrchr(folder, '/') = '\0';
    return true;
}
