# Wrong: it measures the window only at a repeat.
class Solution:
    def lengthOfLongestSubstring(self, s: str) -> int:
        last_seen = {}
        start = best = 0
        for end, char in enumerate(s):
            if last_seen.get(char, -1) >= start:
                best = max(best, end - start)
                start = last_seen[char] + 1
            last_seen[char] = end
        return best
