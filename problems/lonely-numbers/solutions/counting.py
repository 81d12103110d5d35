from collections import Counter


class Solution:
    def lonelyNumbers(self, nums: list[int]) -> list[int]:
        return [number for number, count in Counter(nums).items() if count == 1]
