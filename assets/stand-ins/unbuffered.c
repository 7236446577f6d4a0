/* Into a pipe, C holds its output back, and loses it if the program crashes or is stopped. */
#include <stdio.h>

__attribute__((constructor)) static void print_at_once(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
}
