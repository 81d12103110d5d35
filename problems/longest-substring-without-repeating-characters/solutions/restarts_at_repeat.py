# Wrong: it starts again at each repeat.
class Solution:
    def lengthOfLongestSubstring(self, s: str) -> int:
        inside = set()
        best = 0
        for char in s:
            if char in inside:
                inside.clear()
            inside.add(char)
            best = max(best, len(inside))
        return best
