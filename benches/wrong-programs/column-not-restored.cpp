#include <iostream>
#include <iomanip>
#include <vector>
using namespace std;

void fillSquare(vector<vector<int>> &square, int n);
void printSquare(const vector<vector<int>> &square);

int main()
{
    int n;
    cout << "Enter an odd number: ";
    cin >> n;
    while (cin && n % 2 == 0)
    {
        cout << "That is even. Enter an odd number: ";
        cin >> n;
    }
    vector<vector<int>> square(n, vector<int>(n, 0));
    fillSquare(square, n);
    printSquare(square);
    return 0;
}

void fillSquare(vector<vector<int>> &square, int n)
{
    int row = 0;
    int col = n / 2;
    for (int value = 1; value <= n * n; value++)
    {
        square[row][col] = value;
        int nextRow = row - 1;
        int nextCol = col + 1;
        if (nextRow < 0)
            nextRow = n - 1;
        if (nextCol == n)
            nextCol = 0;
        if (square[nextRow][nextCol] != 0)
        {
            nextRow = row + 1;
        }
        row = nextRow;
        col = nextCol;
    }
}

void printSquare(const vector<vector<int>> &square)
{
    for (size_t i = 0; i < square.size(); i++)
    {
        for (size_t j = 0; j < square.size(); j++)
            cout << setw(5) << square[i][j];
        cout << endl;
    }
}
