# Wrong: it returns the longest substring shared with the reversed string.
class Solution:
    def longestPalindrome(self, s: str) -> str:
        backwards = s[::-1]
        best = ""
        for start in range(len(s)):
            while start + len(best) < len(s) and s[start : start + len(best) + 1] in backwards:
                best = s[start : start + len(best) + 1]
        return best
