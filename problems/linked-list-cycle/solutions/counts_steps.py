# Wrong: it takes a long walk for a cycle.
class Solution:
    def hasCycle(self, head: Optional[ListNode]) -> bool:
        for _ in range(10001):
            if head is None:
                return False
            head = head.next
        return True
