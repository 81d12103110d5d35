# Each node must lie strictly inside the range that its ancestors leave.
class Solution:
    def isValidBST(self, root: Optional[TreeNode]) -> bool:
        pending = [(root, -inf, inf)]
        while pending:
            node, low, high = pending.pop()
            if node is None:
                continue
            if not low < node.val < high:
                return False
            pending.append((node.left, low, node.val))
            pending.append((node.right, node.val, high))
        return True
