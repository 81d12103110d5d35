# Wrong: it compares the pointers before they have moved.
class Solution:
    def hasCycle(self, head: Optional[ListNode]) -> bool:
        slow = fast = head
        while fast and fast.next:
            if slow is fast:
                return True
            slow, fast = slow.next, fast.next.next
        return False
