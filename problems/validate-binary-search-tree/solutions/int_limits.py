# Wrong: it uses the 32-bit limits for "no bound".
class Solution:
    def isValidBST(self, root: Optional[TreeNode]) -> bool:
        pending = [(root, -(2**31), 2**31 - 1)]
        while pending:
            node, low, high = pending.pop()
            if node is None:
                continue
            if not low < node.val < high:
                return False
            pending.append((node.left, low, node.val))
            pending.append((node.right, node.val, high))
        return True
