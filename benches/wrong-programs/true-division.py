def make_square(n):
    square = []
    for i in range(n):
        square.append([0] * n)
    row = 0
    col = n / 2
    count = 1
    while count <= n * n:
        square[row][col] = count
        count += 1
        old_row = row
        old_col = col
        row -= 1
        col += 1
        if row < 0:
            row = n - 1
        if col > n - 1:
            col = 0
        if square[row][col] != 0:
            row = old_row + 1
            col = old_col
    return square


def show(square):
    for line in square:
        for number in line:
            print(number, end="\t")
        print()


size = int(input("Odd size: "))
if size % 2 == 0:
    print("The size must be odd.")
else:
    show(make_square(size))
