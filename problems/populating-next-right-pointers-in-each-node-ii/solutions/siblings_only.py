# Wrong: it links only children of the same parent.
class Solution:
    def connect(self, root: "Node") -> "Node":
        level = [root] if root else []
        while level:
            for node in level:
                if node.left:
                    node.left.next = node.right
            level = [child for node in level for child in (node.left, node.right) if child]
        return root
