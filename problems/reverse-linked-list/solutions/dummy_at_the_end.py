# Wrong: it leaves a dummy node at the end.
class Solution:
    def reverseList(self, head: Optional[ListNode]) -> Optional[ListNode]:
        done = ListNode()
        while head:
            rest = head.next
            head.next = done
            done, head = head, rest
        return done
