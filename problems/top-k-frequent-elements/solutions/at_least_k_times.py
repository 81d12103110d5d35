# Wrong: it returns the values that occur at least k times.
class Solution:
    def topKFrequent(self, nums: List[int], k: int) -> List[int]:
        return [value for value, count in Counter(nums).items() if count >= k]
