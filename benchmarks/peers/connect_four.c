/* Connect Four at random, with plain arrays and the same luck as examples/rules/connect-four.json.
 * Usage: peer FIRST_SEED LAST_SEED. Prints the first seat's wins and the nanoseconds a game. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { COLUMNS = 7, HEIGHT = 6, GOAL = 4 };

static uint64_t mixed(uint64_t z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
}

static int below(uint64_t *luck, int bound) {
    return (unsigned __int128)mixed(*luck += 0x9E3779B97F4A7C15) * bound >> 64;
}

static int run(int board[HEIGHT][COLUMNS], int x, int y, int dx, int dy) {
    int who = board[y][x], length = 0;
    for (x += dx, y += dy; x >= 0 && x < COLUMNS && y >= 0 && y < HEIGHT; x += dx, y += dy) {
        if (board[y][x] != who) break;
        length++;
    }
    return length;
}

static int first_seat_wins(uint64_t seed) {
    static const int ways[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    int board[HEIGHT][COLUMNS] = {{0}}, filled[COLUMNS] = {0};
    uint64_t luck = mixed(seed + (1ULL << 32));
    for (int discs = 0; discs < COLUMNS * HEIGHT; discs++) {
        int open[COLUMNS], count = 0;
        for (int x = 0; x < COLUMNS; x++)
            if (filled[x] < HEIGHT) open[count++] = x;
        int x = open[below(&luck, count)], y = filled[x]++;
        board[y][x] = 1 + discs % 2;
        for (int way = 0; way < 4; way++) {
            int dx = ways[way][0], dy = ways[way][1];
            if (1 + run(board, x, y, dx, dy) + run(board, x, y, -dx, -dy) >= GOAL)
                return discs % 2 == 0;
        }
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    long first = atol(argv[1]), last = atol(argv[2]), wins = 0;
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (long seed = first; seed <= last; seed++) wins += first_seat_wins(seed);
    clock_gettime(CLOCK_MONOTONIC, &end);
    double elapsed = (end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec);
    printf("%ld %.0f\n", wins, elapsed / (last - first + 1));
    return 0;
}
