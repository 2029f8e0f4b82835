import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;

/**
 * A Life program in the manner of coursework, with a choice of printing style and of bug.
 *
 * Usage: java Life.java STYLE BUG < START, where START has rows of '.', '*' and '!'.
 */
public class Life {
    static final char EMPTY = ' ', REGULAR = '*', FERTILE = '!';
    static final int GENERATIONS = 4;
    static String style, bug;

    static int count(char[][] board, int row, int col, int fertileWeight) {
        int[][] offsets = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}};
        int total = 0;
        for (int i = 0; i < (bug.equals("missing-neighbor") ? 7 : 8); i++) {
            int r = row + offsets[i][0], c = col + offsets[i][1];
            if (r >= 0 && r < board.length && c >= 0 && c < board[r].length && board[r][c] != EMPTY) {
                total += board[r][c] == FERTILE ? fertileWeight : 1;
            }
        }
        return total;
    }

    static char[][] step(char[][] board) {
        char[][] next = new char[board.length][board[0].length];
        for (int r = 0; r < board.length; r++) {
            for (int c = 0; c < board[r].length; c++) {
                char result = EMPTY;
                if (board[r][c] == EMPTY) {
                    if (count(board, r, c, bug.equals("fertile-single-for-birth") ? 1 : 2) == 3) result = REGULAR;
                } else {
                    int n = count(board, r, c, bug.equals("fertile-double-for-survival") ? 2 : 1);
                    if (n == 2 || n == 3) result = bug.equals("fertile-becomes-regular") ? REGULAR : board[r][c];
                }
                if (bug.equals("transposed")) next[c][r] = result;
                else next[r][c] = result;
            }
        }
        return next;
    }

    static String boxed(char[][] board, int row) {
        StringBuilder line = new StringBuilder().append(row).append('|');
        for (char cell : board[row]) line.append(cell).append('|');
        return line.toString();
    }

    static void show(char[][] board, char[][] next, int turn) {
        switch (style) {
            case "pairs" -> {
                String rule = " " + " -".repeat(board[0].length);
                System.out.println("  PREVIOUS\t\t  CURRENT");
                for (int r = 0; r < board.length; r++) {
                    System.out.println(rule + "\t" + rule);
                    System.out.println(boxed(board, r) + "\t" + boxed(next, r));
                }
                System.out.println(rule + "\t" + rule);
                System.out.print("(q)uit, (d)ebug or enter to continue: ");
            }
            case "arrays" -> {
                System.out.println("Round " + (turn + 1));
                for (char[] row : board) System.out.println(Arrays.toString(row));
            }
            case "deep" -> System.out.println("gen " + turn + ": " + Arrays.deepToString(board));
            case "printf" -> {
                System.out.printf("%nGeneration #%d%n   ", turn);
                for (int c = 0; c < board[0].length; c++) System.out.printf("%3d", c + 1);
                for (int r = 0; r < board.length; r++) {
                    System.out.printf("%n%3d", r + 1);
                    for (char cell : board[r]) System.out.printf("%3c", cell);
                }
                System.out.println();
            }
            default -> {
                for (char[] row : board) System.out.println(row);
                System.out.println("-".repeat(board[0].length));
            }
        }
    }

    public static void main(String[] args) {
        style = args[0];
        bug = args[1];
        List<char[]> rows = new ArrayList<>();
        for (Scanner in = new Scanner(System.in); in.hasNext(); ) rows.add(in.next().replace('.', EMPTY).toCharArray());
        char[][] board = rows.toArray(new char[0][]);
        for (int turn = 0; turn <= GENERATIONS; turn++) {
            char[][] next = step(board);
            if (turn < GENERATIONS || !style.equals("pairs")) show(board, next, turn);
            board = next;
        }
    }
}
