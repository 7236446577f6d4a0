/* Takes the place of the library's system(): "cls" clears the screen, and the rest does nothing. */
#include <stdio.h>
#include <string.h>

#ifdef __cplusplus
extern "C"
#endif
int system(const char *command) {
    if (command && (strncmp(command, "cl", 2) == 0 || strncmp(command, "CL", 2) == 0)) {
        printf("\033[2J");
    }
    return 0;
}
