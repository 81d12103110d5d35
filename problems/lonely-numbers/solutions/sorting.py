from itertools import groupby


class Solution:
    def lonelyNumbers(self, nums: list[int]) -> list[int]:
        return [number for number, run in groupby(sorted(nums)) if len(list(run)) == 1]
