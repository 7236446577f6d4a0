/* The usual lab answer, with its array on the heap: fill it, then printf every cell. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    int n = atoi(argv[1]);
    int *square = calloc((size_t)n * n, sizeof *square);
    if (!square) return 2;

    int row = 0, column = n / 2;
    for (int number = 1; number <= n * n; number++) {
        square[row * n + column] = number;
        int up = row == 0 ? n - 1 : row - 1;
        int right = column == n - 1 ? 0 : column + 1;
        if (square[up * n + right]) {
            row++;
        } else {
            row = up;
            column = right;
        }
    }

    int width = snprintf(NULL, 0, "%d", n * n);
    for (row = 0; row < n; row++)
        for (column = 0; column < n; column++)
            printf(column == n - 1 ? "%*d\n" : "%*d ", width, square[row * n + column]);
    return 0;
}
