class Solution:
    def keepRecords(self, head: Optional[ListNode]) -> Optional[ListNode]:
        record = head
        while record and record.next:
            if record.next.val > record.val:
                record = record.next
            else:
                record.next = record.next.next
        return head
