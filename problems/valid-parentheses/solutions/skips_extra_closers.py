# Wrong: it skips a closing bracket when nothing is open.
class Solution:
    def isValid(self, s: str) -> bool:
        closer_of = {"(": ")", "[": "]", "{": "}"}
        awaited = []
        for char in s:
            if char in closer_of:
                awaited.append(closer_of[char])
            elif awaited and awaited.pop() != char:
                return False
        return not awaited
