# An in-order walk of a search tree meets strictly rising values.
class Solution:
    def isValidBST(self, root: Optional[TreeNode]) -> bool:
        previous, above, node = None, [], root
        while node or above:
            while node:
                above.append(node)
                node = node.left
            node = above.pop()
            if previous is not None and node.val <= previous:
                return False
            previous, node = node.val, node.right
        return True
