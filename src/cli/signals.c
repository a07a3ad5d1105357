#include "cli/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_MICROSECONDS = 400000, NAP_NANOSECONDS = 10000000, MOST_NAPS = 200 };

/* Only a thread that holds takes this signal, so it can end that thread's wait for a pipe. */
#define WAKE SIGURG

static atomic_int caught;
static atomic_int holders;
static atomic_bool is_exiting;

/* Without SA_RESTART, so that a read or write that waits on a pipe ends. */
static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void on_alarm(int number)
{
    (void)number;
    if (atomic_load(&holders) == 0)
        signals_finish();
    kill(getpid(), WAKE);
}

static void on_interrupt(int number)
{
    static const struct itimerval PATIENCE = {{0, PATIENCE_MICROSECONDS},
                                              {0, PATIENCE_MICROSECONDS}};
    int none = 0;
    if (!atomic_compare_exchange_strong(&caught, &none, number))
        return;
    handle(SIGALRM, on_alarm);
    setitimer(ITIMER_REAL, &PATIENCE, NULL);
}

static void on_wake(int number)
{
    (void)number;
}

static void mask(int how, int number)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    pthread_sigmask(how, &set, NULL);
}

void signals_catch(void)
{
    static const int ENDING[] = {SIGHUP, SIGINT, SIGTERM, SIGALRM};
    for (size_t i = 0; i < sizeof ENDING / sizeof *ENDING; i++) {
        struct sigaction before;
        if (sigaction(ENDING[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            handle(ENDING[i], on_interrupt);
    }
    mask(SIG_UNBLOCK, SIGALRM);
    mask(SIG_BLOCK, WAKE);
    handle(WAKE, on_wake);
    /* A closed pipe or a limit on file size is a failed write like any other. */
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
}

bool is_interrupted(void)
{
    return atomic_load(&caught) != 0 || atomic_load(&is_exiting);
}

void signals_hold(void)
{
    atomic_fetch_add(&holders, 1);
    mask(SIG_UNBLOCK, WAKE);
}

void signals_release(void)
{
    mask(SIG_BLOCK, WAKE);
    if (atomic_fetch_sub(&holders, 1) > 1 && is_interrupted())
        kill(getpid(), WAKE);
}

void signals_exit(int code)
{
    atomic_store(&is_exiting, true);
    kill(getpid(), WAKE);
    for (int naps = 0; naps < MOST_NAPS && atomic_load(&holders) > 0; naps++)
        nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
    _exit(code);
}

void signals_finish(void)
{
    const int number = atomic_load(&caught);
    while (number == 0 && atomic_load(&is_exiting))
        pause();
    if (number == 0)
        return;
    handle(number, SIG_DFL);
    raise(number);
}
