# Builds the last good version from its highest bit down.
class Solution:
    def firstBadVersion(self, n: int) -> int:
        good = 0
        for bit in reversed(range(n.bit_length())):
            candidate = good + (1 << bit)
            if candidate < n and not isBadVersion(candidate):
                good = candidate
        return good + 1
