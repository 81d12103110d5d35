// Too slow: it searches the subtrees again at every level.
class Solution {
    bool holds(TreeNode* node, TreeNode* wanted) {
        return node && (node == wanted || holds(node->left, wanted) || holds(node->right, wanted));
    }

public:
    TreeNode* lowestCommonAncestor(TreeNode* root, TreeNode* p, TreeNode* q) {
        while (true) {
            if (holds(root->left, p) && holds(root->left, q)) {
                root = root->left;
            } else if (holds(root->right, p) && holds(root->right, q)) {
                root = root->right;
            } else {
                return root;
            }
        }
    }
};
