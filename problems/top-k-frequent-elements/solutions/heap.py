# Sorting brings equal values together, and a min-heap keeps the k longest runs.
class Solution:
    def topKFrequent(self, nums: List[int], k: int) -> List[int]:
        heap = []
        for value, run in groupby(sorted(nums)):
            heappush(heap, (len(list(run)), value))
            if len(heap) > k:
                heappop(heap)
        return [value for _, value in heap]
