# Wrong: it assumes the grid is square.
class Solution:
    def numIslands(self, grid: List[List[str]]) -> int:
        rows, columns = len(grid), len(grid)
        islands = 0
        for row in range(rows):
            for column in range(columns):
                if grid[row][column] != "1":
                    continue
                islands += 1
                grid[row][column] = "0"
                pending = [(row, column)]
                while pending:
                    r, c = pending.pop()
                    for y, x in ((r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)):
                        if 0 <= y < rows and 0 <= x < columns and grid[y][x] == "1":
                            grid[y][x] = "0"
                            pending.append((y, x))
        return islands
