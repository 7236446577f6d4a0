/* A checker that is told the order, reads with fscanf and keeps only the sums. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int n = atoi(argv[1]);
    FILE *file = fopen(argv[2], "r");
    /* The rows, then the columns, then the two diagonals. */
    long long *sums = calloc(2 * (size_t)n + 2, sizeof *sums);
    if (!file || !sums) return 2;

    for (int row = 0; row < n; row++)
        for (int column = 0; column < n; column++) {
            long long number;
            if (fscanf(file, "%lld", &number) != 1) return 2;
            sums[row] += number;
            sums[n + column] += number;
            if (row == column) sums[2 * n] += number;
            if (row + column == n - 1) sums[2 * n + 1] += number;
        }

    for (int line = 1; line < 2 * n + 2; line++)
        if (sums[line] != sums[0]) return 1;
    return 0;
}
