// Baekjoon 5427 as it is usually solved: one queue for the fire, then one for the walker.
#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
using namespace std;

string board[1000];
int fire[1000][1000], walker[1000][1000];
const int down[4] = {1, 0, -1, 0}, across[4] = {0, 1, 0, -1};

int solve(int cols, int rows) {
    queue<pair<int, int>> burning, walking;
    for (int r = 0; r < rows; r++) {
        cin >> board[r];
        for (int c = 0; c < cols; c++) {
            fire[r][c] = walker[r][c] = -1;
            if (board[r][c] == '*') fire[r][c] = 0, burning.push({r, c});
            if (board[r][c] == '@') walker[r][c] = 0, walking.push({r, c});
        }
    }
    while (!burning.empty()) {
        auto [r, c] = burning.front();
        burning.pop();
        for (int d = 0; d < 4; d++) {
            int y = r + down[d], x = c + across[d];
            if (y < 0 || y >= rows || x < 0 || x >= cols) continue;
            if (board[y][x] == '#' || fire[y][x] >= 0) continue;
            fire[y][x] = fire[r][c] + 1;
            burning.push({y, x});
        }
    }
    while (!walking.empty()) {
        auto [r, c] = walking.front();
        walking.pop();
        int tick = walker[r][c] + 1;
        for (int d = 0; d < 4; d++) {
            int y = r + down[d], x = c + across[d];
            if (y < 0 || y >= rows || x < 0 || x >= cols) return tick;
            if (board[y][x] == '#' || walker[y][x] >= 0) continue;
            if (fire[y][x] >= 0 && fire[y][x] <= tick) continue;
            walker[y][x] = tick;
            walking.push({y, x});
        }
    }
    return -1;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int cases, cols, rows;
    for (cin >> cases; cases > 0; cases--) {
        cin >> cols >> rows;
        int ticks = solve(cols, rows);
        cout << (ticks < 0 ? "IMPOSSIBLE" : to_string(ticks)) << '\n';
    }
}
