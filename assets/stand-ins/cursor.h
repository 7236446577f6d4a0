/* Output is read as plain text, so a move to another row is a line break, and any other a space. */
#ifndef STAND_IN_CURSOR_H
#define STAND_IN_CURSOR_H
#include <stdio.h>

static inline int stand_in_move_cursor(int row) {
    static int last_row = -1;
    putchar(row == last_row ? ' ' : '\n');
    last_row = row;
    return 1;
}
#endif
