# Wrong: it reads one character for each value.
class Codec:
    def serialize(self, root):
        words, pending = [], [root]
        while pending:
            node = pending.pop()
            if node is None:
                words.append("#")
            else:
                words.append(str(node.val))
                pending += [node.right, node.left]
        return "".join(words)

    def deserialize(self, data):
        words = iter(data)

        def build():
            word = next(words, "#")
            if word == "#":
                return None
            node = TreeNode(ord(word) - ord("0"))
            node.left = build()
            node.right = build()
            return node

        return build()
