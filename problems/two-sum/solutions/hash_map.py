# Each number looks for its partner among the numbers before it.
class Solution:
    def twoSum(self, nums: List[int], target: int) -> List[int]:
        index_of = {}
        for index, number in enumerate(nums):
            if target - number in index_of:
                return [index_of[target - number], index]
            index_of[number] = index
        return []
