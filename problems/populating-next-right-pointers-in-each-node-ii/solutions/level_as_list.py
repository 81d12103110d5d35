# A linked level is a list, and walking it links the level below.
class Solution:
    def connect(self, root: "Node") -> "Node":
        node = root
        while node:
            before = tail = Node(0)
            while node:
                for child in (node.left, node.right):
                    if child:
                        tail.next = child
                        tail = child
                node = node.next
            node = before.next
        return root
