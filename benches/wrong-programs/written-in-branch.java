import java.util.Scanner;

public class Square {
    private int size;
    private int[][] cells;

    public Square(int size) {
        this.size = size;
        cells = new int[size][size];
    }

    public void fill() {
        int row = size - 1;
        int column = size / 2;
        cells[row][column] = 1;
        for (int next = 2; next <= size * size; next++) {
            if (cells[(row + 1) % size][(column + 1) % size] == 0) {
                row = (row + 1) % size;
                column = (column + 1) % size;
            } else {
                row = (row - 1 + size) % size;
                cells[row][column] = next;
            }
        }
    }

    public void print() {
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                System.out.print(cells[i][j] + "\t");
            }
            System.out.println();
        }
    }

    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Order: ");
        int order = keyboard.nextInt();
        if (order % 2 == 0) {
            System.out.println("The order must be odd.");
            System.exit(1);
        }
        Square square = new Square(order);
        square.fill();
        square.print();
    }
}
