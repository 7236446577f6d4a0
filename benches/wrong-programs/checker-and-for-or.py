import sys


def is_magic(grid):
    n = len(grid)
    target = sum(grid[0])
    for r in range(n):
        if sum(grid[r]) != target:
            return False
    for c in range(n):
        total = 0
        for r in range(n):
            total += grid[r][c]
        if total != target:
            return False
    down = 0
    up = 0
    for i in range(n):
        down += grid[i][i]
        up += grid[i][n - 1 - i]
    if down != target and up != target:
        return False
    return True


try:
    with open(sys.argv[1]) as file:
        numbers = [int(word) for word in file.read().split()]
except (IndexError, OSError, ValueError):
    sys.exit("Give a file of numbers.")
if len(numbers) != 81:
    sys.exit("The file must hold 81 numbers.")
if is_magic([numbers[start:start + 9] for start in range(0, 81, 9)]):
    print("This is a magic square.")
else:
    print("This is not a magic square.")
