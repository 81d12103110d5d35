# Wrong: it overflows in low + high.
class Solution:
    def firstBadVersion(self, n: int) -> int:
        low, high = 1, n
        while low < high:
            # The sum wraps around here, as it does in Java.
            middle = ((low + high + 2**31) % 2**32 - 2**31) // 2
            if isBadVersion(middle):
                high = middle
            else:
                low = middle + 1
        return low
