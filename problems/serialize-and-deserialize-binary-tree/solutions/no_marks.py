# Wrong: it does not record missing children.
class Codec:
    def serialize(self, root):
        words, pending = [], [root]
        while pending:
            node = pending.pop()
            if node:
                words.append(str(node.val))
                pending += [node.right, node.left]
        return ",".join(words)

    def deserialize(self, data):
        words = iter(data.split(",") if data else [])

        def build():
            word = next(words, "#")
            if word == "#":
                return None
            node = TreeNode(int(word))
            node.left = build()
            node.right = build()
            return node

        return build()
