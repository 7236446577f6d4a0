#include <stdio.h>
#include <stdlib.h>

void build(int n, int box[n][n])
{
    int r = 0, c = n / 2;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            box[i][j] = 0;
    for (int number = 1; number <= n * n; number++) {
        box[r][c] = number;
        int up = (r + n - 1) % n;
        int right = c + 1 % n;
        if (box[up][right] == 0) {
            r = up;
            c = right;
        } else {
            r = (r + 1) % n;
        }
    }
}

int main(int argc, char *argv[])
{
    if (argc < 2 || atoi(argv[1]) % 2 == 0) {
        puts("Give an odd order.");
        return 1;
    }
    int n = atoi(argv[1]);
    int box[n][n];
    build(n, box);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++)
            printf("%d ", box[i][j]);
        putchar('\n');
    }
    return 0;
}
