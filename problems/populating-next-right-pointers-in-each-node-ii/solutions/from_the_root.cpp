// Too slow: it searches from the root for each level.
class Solution {
    Node* last;

    void linkLevel(Node* node, int depth) {
        if (!node) return;
        if (depth > 0) {
            linkLevel(node->left, depth - 1);
            linkLevel(node->right, depth - 1);
            return;
        }
        if (last) last->next = node;
        last = node;
    }

public:
    Node* connect(Node* root) {
        for (int depth = 0;; depth++) {
            last = nullptr;
            linkLevel(root, depth);
            if (!last) return root;
        }
    }
};
