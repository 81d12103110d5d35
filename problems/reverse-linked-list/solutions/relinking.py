# Moves one node at a time to the front of the reversed part.
class Solution:
    def reverseList(self, head: Optional[ListNode]) -> Optional[ListNode]:
        done = None
        while head:
            rest = head.next
            head.next = done
            done, head = head, rest
        return done
