# Wrong: it does not count a node as its own ancestor.
class Solution:
    def lowestCommonAncestor(self, root: "TreeNode", p: "TreeNode", q: "TreeNode") -> "TreeNode":
        parent, pending = {root: None}, [root]
        while pending:
            node = pending.pop()
            for child in (node.left, node.right):
                if child:
                    parent[child] = node
                    pending.append(child)
        p, q = parent[p] or root, parent[q] or root
        above_p = set()
        while p:
            above_p.add(p)
            p = parent[p]
        while q not in above_p:
            q = parent[q]
        return q
