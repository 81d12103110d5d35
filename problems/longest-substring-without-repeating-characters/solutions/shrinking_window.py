# The window gives up characters from its front until the new one fits.
class Solution:
    def lengthOfLongestSubstring(self, s: str) -> int:
        window, inside = deque(), set()
        best = 0
        for char in s:
            while char in inside:
                inside.remove(window.popleft())
            window.append(char)
            inside.add(char)
            best = max(best, len(window))
        return best
