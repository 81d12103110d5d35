# Wrong: it overwrites a link before following it.
class Solution:
    def reverseList(self, head: Optional[ListNode]) -> Optional[ListNode]:
        done = None
        while head:
            head.next = done
            done, head = head, head.next
        return done
