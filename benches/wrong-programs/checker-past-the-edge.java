import java.io.File;
import java.util.Scanner;

public class Check {
    static int lineSum(int[][] m, int row, int col, int down, int across) {
        int sum = 0;
        for (int k = 0; k < m.length; k++) {
            sum += m[row + k * down][col + k * across];
        }
        return sum;
    }

    static boolean isMagic(int[][] m) {
        int wanted = lineSum(m, 0, 0, 1, 1);
        boolean same = lineSum(m, 0, m.length, 1, -1) == wanted;
        for (int i = 0; i < m.length; i++) {
            same = same && lineSum(m, i, 0, 0, 1) == wanted;
            same = same && lineSum(m, 0, i, 1, 0) == wanted;
        }
        return same;
    }

    public static void main(String[] args) {
        int[][] m = new int[9][9];
        try (Scanner file = new Scanner(new File(args[0]))) {
            for (int i = 0; i < 81; i++) {
                m[i / 9][i % 9] = file.nextInt();
            }
        } catch (Exception e) {
            System.out.println("Give a file of 81 numbers.");
            return;
        }
        System.out.println(isMagic(m) ? "Magic square" : "Not a magic square");
    }
}
