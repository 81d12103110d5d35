class Solution {
public:
    bool findGameWinner(int n) {
        vector<int> grundy(n + 2, 0);
        grundy[1] = 1;
        for (int k = 2; k <= n; k++) grundy[k] = (grundy[k - 1] ^ grundy[k - 2]) + 1;
        return grundy[n] != 1;
    }
};
