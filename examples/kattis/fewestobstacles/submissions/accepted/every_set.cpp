// Tries every set of obstacles. The expected return time is the sum of the degrees of the squares
// that the knight reaches, divided by the degree of its start.
#include <cstdio>
#include <cstdlib>
#include <vector>

int main() {
    int p, q, rows, columns, most;
    if (std::scanf("%d %d %d %d %d", &p, &q, &rows, &columns, &most) != 5) return 1;
    const int area = rows * columns;
    std::vector<int> moves(area);
    for (int from = 0; from < area; from++)
        for (int to = 0; to < area; to++)
            if (std::abs((from / columns - to / columns) * (from % columns - to % columns)) == 2) moves[from] |= 1 << to;

    int best = -1, start = -1;
    for (int blocked = 0; blocked < 1 << area; blocked++) {
        if (__builtin_popcount(blocked) > most) continue;
        for (int left = ~blocked & ((1 << area) - 1); left;) {
            int reached = left & -left, degrees = 0;
            for (int done = 0; done != reached;) {
                const int square = __builtin_ctz(reached & ~done);
                done |= 1 << square;
                reached |= moves[square] & ~blocked;
                degrees += __builtin_popcount(moves[square] & ~blocked);
            }
            left &= ~reached;
            for (int rest = reached; rest && degrees; rest &= rest - 1)
                if (degrees * q == p * __builtin_popcount(moves[__builtin_ctz(rest)] & ~blocked))
                    best = blocked, start = __builtin_ctz(rest), most = __builtin_popcount(blocked) - 1;
        }
    }
    if (best < 0) return std::puts("impossible") < 0;
    for (int square = 0; square < area; square++) {
        std::putchar(square == start ? 'N' : best >> square & 1 ? '#' : '.');
        if (square % columns == columns - 1) std::putchar('\n');
    }
}
