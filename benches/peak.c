/* Runs a command and prints its peak memory in KiB on standard error. A child starts with its
 * parent's peak, so the parent has to be this small, and not Python. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    if (fork() == 0) return execv(argv[1], argv + 1);
    struct rusage usage;
    wait3(NULL, 0, &usage);
    fprintf(stderr, "%ld\n", usage.ru_maxrss);
    return 0;
}
