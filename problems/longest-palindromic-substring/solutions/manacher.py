# Manacher's algorithm: inside a known palindrome, a centre starts from the radius of its mirror image.
class Solution:
    def longestPalindrome(self, s: str) -> str:
        text = "|" + "|".join(s) + "|"
        radii = []
        centre = reach = 0
        for index in range(len(text)):
            radius = min(radii[2 * centre - index], reach - index) if index < reach else 0
            while radius < index < len(text) - radius - 1 and text[index - radius - 1] == text[index + radius + 1]:
                radius += 1
            radii.append(radius)
            if index + radius > reach:
                centre, reach = index, index + radius
        length = max(radii)
        start = (radii.index(length) - length) // 2
        return s[start : start + length]
