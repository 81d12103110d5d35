// Too slow: it searches the subtrees of every node.
class Solution {
    bool allWithin(TreeNode* node, long long low, long long high) {
        if (!node) return true;
        if (node->val <= low || node->val >= high) return false;
        return allWithin(node->left, low, high) && allWithin(node->right, low, high);
    }

public:
    bool isValidBST(TreeNode* root) {
        if (!root) return true;
        return allWithin(root->left, LLONG_MIN, root->val) && allWithin(root->right, root->val, LLONG_MAX) &&
               isValidBST(root->left) && isValidBST(root->right);
    }
};
