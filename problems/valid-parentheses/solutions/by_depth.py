# The brackets at any one depth must alternate: an opening one, and then its closing one.
class Solution:
    def isValid(self, s: str) -> bool:
        at_depth = defaultdict(list)
        depth = 0
        for char in s:
            if char in ")]}":
                depth -= 1
            at_depth[depth].append(char)
            if char in "([{":
                depth += 1
        for chars in at_depth.values():
            for index in range(0, len(chars), 2):
                if "".join(chars[index : index + 2]) not in ("()", "[]", "{}"):
                    return False
        return True
