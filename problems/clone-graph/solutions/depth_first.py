# A copy is stored before its neighbours are made, so that a cycle ends at it.
class Solution:
    def cloneGraph(self, node: Optional["Node"]) -> Optional["Node"]:
        copies = {}

        def clone(original):
            if original.val not in copies:
                made = copies[original.val] = Node(original.val)
                made.neighbors = [clone(neighbor) for neighbor in original.neighbors]
            return copies[original.val]

        return clone(node) if node else None
