// Sample submission: the file's name says nothing, so the function decides the problem.
class Solution {
    private int largest = 0;

    public boolean btreeGameWinningMove(TreeNode root, int n, int x) {
        count(root, x);
        return largest > n / 2;
    }

    private int count(TreeNode node, int x) {
        if (node == null) return 0;
        int left = count(node.left, x);
        int right = count(node.right, x);
        if (node.val == x) largest = Math.max(left, right);
        return left + right + 1;
    }
}
