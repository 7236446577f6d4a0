#include <fstream>
#include <iostream>
using namespace std;

const int SIZE = 9;

int main(int argc, char *argv[]) {
    int table[SIZE][SIZE];
    ifstream file(argc > 1 ? argv[1] : "");
    for (int r = 0; r < SIZE; r++)
        for (int c = 0; c < SIZE; c++)
            file >> table[r][c];
    if (!file) {
        cout << "The file cannot be read." << endl;
        return 1;
    }
    int goal = 0;
    for (int c = 0; c < SIZE; c++)
        goal += table[0][c];
    bool magic = true;
    int left = 0, right = 0;
    for (int r = 0; r < SIZE; r++) {
        int rowSum = 0;
        int colSum = 0;
        for (int c = 0; c < SIZE; c++) {
            rowSum += table[r][c];
            colSum += table[c][r];
        }
        if (rowSum != goal || colSum != goal)
            magic = false;
        left += table[r][r];
        right += table[r][SIZE - 1 - r];
    }
    cout << (magic ? "It is a magic square." : "It is not a magic square.") << endl;
}
