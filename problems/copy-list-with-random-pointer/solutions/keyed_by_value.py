# Wrong: it finds nodes by their values.
class Solution:
    def copyRandomList(self, head: "Optional[Node]") -> "Optional[Node]":
        copy_of, with_value = {None: None}, {}
        node = head
        while node:
            copy_of[node] = with_value[node.val] = Node(node.val)
            node = node.next
        node = head
        while node:
            copy_of[node].next = copy_of[node.next]
            copy_of[node].random = node.random and with_value[node.random.val]
            node = node.next
        return copy_of[head]
