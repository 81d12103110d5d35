# Every land cell starts as an island, and each union of two sets makes one fewer.
class Solution:
    def numIslands(self, grid: List[List[str]]) -> int:
        columns = len(grid[0])
        parent = list(range(len(grid) * columns))

        def find(cell):
            while parent[cell] != cell:
                parent[cell] = parent[parent[cell]]
                cell = parent[cell]
            return cell

        def join(cell, other):
            cell, other = find(cell), find(other)
            parent[cell] = other
            return cell != other

        islands = 0
        for row, cells in enumerate(grid):
            for column, kind in enumerate(cells):
                if kind == "1":
                    cell = row * columns + column
                    islands += 1
                    if row > 0 and grid[row - 1][column] == "1":
                        islands -= join(cell, cell - columns)
                    if column > 0 and cells[column - 1] == "1":
                        islands -= join(cell, cell - 1)
        return islands
