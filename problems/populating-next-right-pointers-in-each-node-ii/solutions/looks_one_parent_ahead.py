# Wrong: it looks only at the parent's neighbour.
class Solution:
    def connect(self, root: "Node") -> "Node":
        level = [root] if root else []
        while level:
            for node in level:
                cousin = node.next and (node.next.left or node.next.right)
                if node.left:
                    node.left.next = node.right or cousin
                if node.right:
                    node.right.next = cousin
            level = [child for node in level for child in (node.left, node.right) if child]
        return root
