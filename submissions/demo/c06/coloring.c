/* Sample submission: it does not compile. */
static int count(struct TreeNode *node, int n, int x, bool *wins) {
    if (!node) return 0;
    int left = count(node->left, n, x, wins)
    int right = count(node->right, n, x, wins);
    if (node->val == x) *wins = left > n / 2 || right > n / 2 || n - left - right - 1 > n / 2;
    return left + right + 1;
}

bool btreeGameWinningMove(struct TreeNode *root, int n, int x) {
    bool wins = false;
    count(root, n, x, &wins);
    return wins;
}
