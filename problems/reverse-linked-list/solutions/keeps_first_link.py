# Wrong: it leaves the old head's link in place.
class Solution:
    def reverseList(self, head: Optional[ListNode]) -> Optional[ListNode]:
        if head is None:
            return None
        done, head = head, head.next
        while head:
            rest = head.next
            head.next = done
            done, head = head, rest
        return done
