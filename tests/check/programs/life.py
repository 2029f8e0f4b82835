"""A Life program in the manner of coursework, with a choice of printing style and of bug.

Usage: python3 life.py STYLE BUG < START, where START has rows of '.', '*' and '!'.
"""
import pprint
import sys

STYLE, BUG = sys.argv[1], sys.argv[2]
GENERATIONS = 4
EMPTY, REGULAR, FERTILE = " ", "*", "!"


def neighbors(board, row, col):
    found = []
    for r in (row - 1, row, row + 1):
        for c in (col - 1, col, col + 1):
            if (r, c) == (row, col) and BUG != "counts-self":
                continue
            if BUG == "no-diagonals" and r != row and c != col:
                continue
            if BUG == "negative-index":
                try:
                    found.append(board[r][c])
                except IndexError:
                    pass
            elif BUG == "wraps":
                found.append(board[r % len(board)][c % len(board[0])])
            elif 0 <= r < len(board) and 0 <= c < len(board[0]):
                found.append(board[r][c])
    return found


def step(board):
    # A shallow copy shares its rows.
    new = list(board) if BUG == "in-place" else [row[:] for row in board]
    margin = 1 if BUG == "skips-border" else 0
    for row in range(margin, len(board) - margin):
        for col in range(margin, len(board[0]) - margin):
            around = neighbors(board, row, col)
            count = around.count(REGULAR) + around.count(FERTILE)
            if board[row][col] == EMPTY:
                if count + around.count(FERTILE) == 3:
                    new[row][col] = REGULAR
            elif count < 2 or count > (4 if BUG == "wrong-thresholds" else 3):
                new[row][col] = EMPTY
    return new


def show(board, generation):
    numbers = [[" *!".index(cell) for cell in row] for row in board]
    if STYLE == "stripped":
        print(f"Generation {generation}")
        for row in board:
            print("".join(row).rstrip())
    elif STYLE == "prompt":
        for row in board:
            for cell in row:
                print(cell if cell != EMPTY else ".", end=" ")
            print()
        try:
            input("Press Enter to continue...")
        except EOFError:
            pass
    elif STYLE == "list":
        print("board =", numbers)
    elif STYLE == "pprint":
        pprint.pprint(board)
    elif STYLE == "emoji":
        print("\033[2J\033[H", end="")
        for row in numbers:
            print("".join("⬛🟩🟧"[cell] for cell in row))
    elif STYLE == "color":
        print(f"\033[1mTick {generation}\033[0m")
        print("┌" + "──" * len(board[0]) + "┐")
        for row in board:
            looks = {EMPTY: "  ", REGULAR: "\033[34m* \033[0m", FERTILE: "\033[33m! \033[0m"}
            print("│" + "".join(looks[cell] for cell in row) + "│")
        print("└" + "──" * len(board[0]) + "┘")
    elif STYLE == "counts":
        print(f"--- step {generation} ---")
        for r, row in enumerate(board):
            counts = [sum(cell != EMPTY for cell in neighbors(board, r, c)) for c in range(len(row))]
            print(*numbers[r], "   ", *counts)


board = [list(line.strip().replace(".", EMPTY)) for line in sys.stdin]
print("Welcome to Conway's Game of Life!")
for generation in range(GENERATIONS + 1):
    show(board, generation)
    if BUG == "never-updates":
        step(board)
    else:
        board = step(board)
print("Goodbye!")
