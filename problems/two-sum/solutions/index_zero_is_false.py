# Wrong: it takes index 0 for "not found".
class Solution:
    def twoSum(self, nums: List[int], target: int) -> List[int]:
        index_of = {}
        for index, number in enumerate(nums):
            if index_of.get(target - number):
                return [index_of[target - number], index]
            index_of[number] = index
        return []
