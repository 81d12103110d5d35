// Too slow: it recurses without a memo.
class Solution {
public:
    int coinChange(vector<int>& coins, int amount) {
        if (amount == 0) return 0;
        int best = -1;
        for (int coin : coins) {
            int rest = coin <= amount ? coinChange(coins, amount - coin) : -1;
            if (rest != -1 && (best == -1 || rest + 1 < best)) best = rest + 1;
        }
        return best;
    }
};
