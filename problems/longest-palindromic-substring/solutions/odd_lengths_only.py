# Wrong: it finds only palindromes of odd length.
class Solution:
    def longestPalindrome(self, s: str) -> str:
        best, n = "", len(s)
        for centre in range(n):
            left = right = centre
            while left >= 0 and right < n and s[left] == s[right]:
                left -= 1
                right += 1
            if right - left - 1 > len(best):
                best = s[left + 1 : right]
        return best
