# Wrong: it assumes both nodes are equally deep.
class Solution:
    def lowestCommonAncestor(self, root: "TreeNode", p: "TreeNode", q: "TreeNode") -> "TreeNode":
        parent, pending = {root: None}, [root]
        while pending:
            node = pending.pop()
            for child in (node.left, node.right):
                if child:
                    parent[child] = node
                    pending.append(child)
        while p is not q:
            p, q = parent[p] or root, parent[q] or root
        return p
