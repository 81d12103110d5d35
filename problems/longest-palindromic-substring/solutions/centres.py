# Expands around every character and every gap. Of equally long palindromes it keeps the last.
class Solution:
    def longestPalindrome(self, s: str) -> str:
        best, n = "", len(s)
        for centre in range(n):
            for left, right in ((centre, centre), (centre, centre + 1)):
                while left >= 0 and right < n and s[left] == s[right]:
                    left -= 1
                    right += 1
                if right - left - 1 >= len(best):
                    best = s[left + 1 : right]
        return best
