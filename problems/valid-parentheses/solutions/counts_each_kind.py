# Wrong: it counts each kind of bracket separately.
class Solution:
    def isValid(self, s: str) -> bool:
        still_open = [0, 0, 0]
        for char in s:
            if char in "([{":
                still_open["([{".index(char)] += 1
            else:
                still_open[")]}".index(char)] -= 1
            if min(still_open) < 0:
                return False
        return still_open == [0, 0, 0]
