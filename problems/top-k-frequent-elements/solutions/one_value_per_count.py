# Wrong: it keeps only one value for each count.
class Solution:
    def topKFrequent(self, nums: List[int], k: int) -> List[int]:
        value_with = {count: value for value, count in Counter(nums).items()}
        return [value_with[count] for count in nlargest(k, value_with)]
