# Wrong: it pairs an element with itself.
class Solution:
    def twoSum(self, nums: List[int], target: int) -> List[int]:
        index_of = {}
        for index, number in enumerate(nums):
            index_of[number] = index
            if target - number in index_of:
                return [index_of[target - number], index]
        return []
