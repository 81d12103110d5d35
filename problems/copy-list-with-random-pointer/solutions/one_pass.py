# Wrong: it loses the random links that point forwards.
class Solution:
    def copyRandomList(self, head: "Optional[Node]") -> "Optional[Node]":
        copy_of = {}
        before = tail = Node(0)
        while head:
            tail.next = copy_of[head] = Node(head.val)
            tail = tail.next
            tail.random = copy_of.get(head.random)
            head = head.next
        return before.next
