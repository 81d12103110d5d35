# Wrong: it counts the different characters.
class Solution:
    def lengthOfLongestSubstring(self, s: str) -> int:
        return len(set(s))
