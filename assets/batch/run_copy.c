/* Runs one of many edited copies of a program, which are all built into one executable.
 *
 * Usage: program COPY MILLISECONDS [ARGUMENT ...]
 * "copies.inc" holds the copies, and start_copy(), which calls the main of one of them. */
#include "copies.inc"

#include <stdlib.h>
#ifndef _WIN32
#include <sys/time.h>
#endif

/* It is processor time that counts, so a busy machine stops no copy early. */
static void stop_copy_after(long milliseconds) {
#ifndef _WIN32
    struct itimerval timer = {{0, 0}, {0, 0}};
    timer.it_value.tv_sec = milliseconds / 1000;
    timer.it_value.tv_usec = milliseconds % 1000 * 1000;
    setitimer(ITIMER_PROF, &timer, 0);
#endif
}

/* A fresh stack holds zeros, which would let a copy pass that never clears its array. */
static void soil_the_stack(void) {
    volatile int junk[1 << 14];
    for (int index = 0; index < 1 << 14; index++) junk[index] = 0x5a5a5a5a;
}

int main(int count, char **words) {
    int copy = atoi(words[1]);
    stop_copy_after(atol(words[2]));
    soil_the_stack();
    words[2] = words[0];
    return start_copy(copy, count - 2, words + 2);
}
