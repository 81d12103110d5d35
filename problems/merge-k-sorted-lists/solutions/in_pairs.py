# Each round halves the number of lists.
def merge(first, second):
    before = tail = ListNode()
    while first and second:
        if first.val <= second.val:
            tail.next, first = first, first.next
        else:
            tail.next, second = second, second.next
        tail = tail.next
    tail.next = first or second
    return before.next


class Solution:
    def mergeKLists(self, lists: List[Optional[ListNode]]) -> Optional[ListNode]:
        while len(lists) > 1:
            merged = [merge(lists[index], lists[index + 1]) for index in range(0, len(lists) - 1, 2)]
            if len(lists) % 2 == 1:
                merged.append(lists[-1])
            lists = merged
        return lists[0] if lists else None
