# No count exceeds the length, so the values can be put in buckets by count.
class Solution:
    def topKFrequent(self, nums: List[int], k: int) -> List[int]:
        counts = Counter(nums)
        buckets = [[] for _ in range(max(counts.values()) + 1)]
        for value, count in counts.items():
            buckets[count].append(value)
        top = []
        while len(top) < k:
            top += buckets.pop()
        return top
