# Wrong: it lets the window's start move back.
class Solution:
    def lengthOfLongestSubstring(self, s: str) -> int:
        last_seen = {}
        start = best = 0
        for end, char in enumerate(s):
            if char in last_seen:
                start = last_seen[char] + 1
            last_seen[char] = end
            best = max(best, end - start + 1)
        return best
