# Wrong: it returns the first bad version that it meets.
class Solution:
    def firstBadVersion(self, n: int) -> int:
        low, high = 1, n
        while low < high:
            middle = (low + high) // 2
            if isBadVersion(middle):
                return middle
            low = middle + 1
        return low
