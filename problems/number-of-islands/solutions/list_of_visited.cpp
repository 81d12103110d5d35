// Too slow: it searches a list of the visited cells.
class Solution {
    vector<pair<int, int>> visited;

    bool visit(vector<vector<char>>& grid, int row, int column) {
        if (row < 0 || row >= int(grid.size()) || column < 0 || column >= int(grid[0].size())) return false;
        if (grid[row][column] == '0') return false;
        if (find(visited.begin(), visited.end(), pair(row, column)) != visited.end()) return false;
        visited.emplace_back(row, column);
        visit(grid, row + 1, column);
        visit(grid, row - 1, column);
        visit(grid, row, column + 1);
        visit(grid, row, column - 1);
        return true;
    }

public:
    int numIslands(vector<vector<char>>& grid) {
        int islands = 0;
        for (int row = 0; row < int(grid.size()); row++) {
            for (int column = 0; column < int(grid[0].size()); column++) islands += visit(grid, row, column);
        }
        return islands;
    }
};
