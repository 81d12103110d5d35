# Wrong: it assumes no list is empty.
class Solution:
    def mergeKLists(self, lists: List[Optional[ListNode]]) -> Optional[ListNode]:
        heap = [(node.val, index, node) for index, node in enumerate(lists)]
        heapify(heap)
        before = tail = ListNode()
        while heap:
            _, index, node = heappop(heap)
            tail.next = node
            tail = node
            if node.next:
                heappush(heap, (node.next.val, index, node.next))
        return before.next
