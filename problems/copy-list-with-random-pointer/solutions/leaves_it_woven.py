# Wrong: it does not restore the original list.
class Solution:
    def copyRandomList(self, head: "Optional[Node]") -> "Optional[Node]":
        if head is None:
            return None
        node = head
        while node:
            node.next = Node(node.val, node.next)
            node = node.next.next
        node = head
        while node:
            node.next.random = node.random and node.random.next
            node = node.next.next
        node, first = head, head.next
        while node:
            made = node.next
            following = made.next
            made.next = following and following.next
            node = following
        return first
