# Wrong: it compares a node only with its children.
class Solution:
    def isValidBST(self, root: Optional[TreeNode]) -> bool:
        pending = [(root, -inf, inf)]
        while pending:
            node, low, high = pending.pop()
            if node is None:
                continue
            if not low < node.val < high:
                return False
            pending.append((node.left, -inf, node.val))
            pending.append((node.right, node.val, inf))
        return True
