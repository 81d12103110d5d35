# Level order, with an empty word for each missing child.
class Codec:
    def serialize(self, root):
        queue = [root]
        for node in queue:
            if node:
                queue += [node.left, node.right]
        return "/".join(str(node.val) if node else "" for node in queue)

    def deserialize(self, data):
        nodes = [TreeNode(int(word)) if word else None for word in data.split("/")]
        children = iter(nodes[1:])
        for node in nodes:
            if node:
                node.left, node.right = next(children), next(children)
        return nodes[0]
