# Lists each level, and links the neighbours in it.
class Solution:
    def connect(self, root: "Node") -> "Node":
        level = [root] if root else []
        while level:
            for node, following in zip(level, level[1:]):
                node.next = following
            level = [child for node in level for child in (node.left, node.right) if child]
        return root
