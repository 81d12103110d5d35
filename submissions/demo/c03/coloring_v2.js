// Sample submission: the second of two attempts.
var btreeGameWinningMove = function (root, n, x) {
    let largest = 0;
    const count = (node) => {
        if (!node) return 0;
        const left = count(node.left), right = count(node.right);
        if (node.val === x) largest = Math.max(left, right, n - left - right - 1);
        return left + right + 1;
    };
    count(root);
    return largest > Math.floor(n / 2);
};
