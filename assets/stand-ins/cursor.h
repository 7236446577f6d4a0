/* Moves the cursor with a terminal's code. The tab or line break before it changes nothing on a screen,
   and keeps the numbers apart where the code is not obeyed. */
#ifndef STAND_IN_CURSOR_H
#define STAND_IN_CURSOR_H
#include <stdio.h>

static inline int stand_in_move_cursor(int column, int row) {
    static int last_row = -1;
    if (row < 0 || column < 0) return 0;
    printf("%c\033[%d;%dH", row == last_row ? '\t' : '\n', row + 1, column + 1);
    last_row = row;
    return 1;
}
#endif
