/* The log of a followed copy, in C that is also C++. It is unbuffered, so a crash loses nothing. */
#include <stdio.h>
#include <stdlib.h>

static FILE *log_file;
static long events;
static long last_numbers[MOST_PROBES];

static FILE *next_event(void) {
    if (!log_file) {
        log_file = fopen("LOG_PATH", "w");
        if (!log_file) _Exit(1);
        setvbuf(log_file, NULL, _IONBF, 0);
    }
    if (++events > MOST_EVENTS) _Exit(0);
    return log_file;
}

void ms_log_number(int probe, double number) {
    if (number > -1e9 && number < 1e9) last_numbers[probe] = (long)number;
    fprintf(next_event(), "%d %.15g\n", probe, number);
}

void ms_log_word(int probe, const char *word) {
    fprintf(next_event(), "%d %s\n", probe, word);
}

void ms_log_size(int probe, long size, const volatile void *first) {
    fprintf(next_event(), "%d %ld %llu\n", probe, size, (unsigned long long)(size_t)first);
}

int ms_log_test(int probe, int result) {
    ms_log_word(probe, result ? "true" : "false");
    return result;
}

long ms_last(int probe) {
    return last_numbers[probe];
}
