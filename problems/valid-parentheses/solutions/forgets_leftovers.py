# Wrong: it ignores brackets left open at the end.
class Solution:
    def isValid(self, s: str) -> bool:
        closer_of = {"(": ")", "[": "]", "{": "}"}
        awaited = []
        for char in s:
            if char in closer_of:
                awaited.append(closer_of[char])
            elif not awaited or awaited.pop() != char:
                return False
        return True
