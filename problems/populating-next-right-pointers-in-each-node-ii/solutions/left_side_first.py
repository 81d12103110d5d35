# Wrong: it follows next links which are not set yet.
class Solution:
    def connect(self, root: "Node") -> "Node":
        pending = [root] if root else []
        while pending:
            node = pending.pop()
            uncle = node.next
            while uncle and not (uncle.left or uncle.right):
                uncle = uncle.next
            cousin = uncle and (uncle.left or uncle.right)
            if node.right:
                node.right.next = cousin
                pending.append(node.right)
            if node.left:
                node.left.next = node.right or cousin
                pending.append(node.left)
        return root
