# Wrong: it lets any bracket close any other.
class Solution:
    def isValid(self, s: str) -> bool:
        closer_of = {"(": ")", "[": "]", "{": "}"}
        awaited = []
        for char in s:
            if char in closer_of:
                awaited.append(closer_of[char])
            elif awaited:
                awaited.pop()
            else:
                return False
        return not awaited
