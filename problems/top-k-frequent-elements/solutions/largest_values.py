# Wrong: it orders by value, not by count.
class Solution:
    def topKFrequent(self, nums: List[int], k: int) -> List[int]:
        return [value for value, _ in nlargest(k, Counter(nums).items())]
