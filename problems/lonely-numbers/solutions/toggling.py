class Solution:
    def lonelyNumbers(self, nums: list[int]) -> list[int]:
        seen: set[int] = set()
        for number in nums:
            seen ^= {number}
        return list(seen)
