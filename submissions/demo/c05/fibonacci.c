/* Sample submission: right, but exponential beyond the size of its memo. */
#define MEMO 40

static int grundy(int k, int *memo) {
    if (k < 2) return k;
    if (memo && memo[k]) return memo[k];
    int value = 1;
    if (grundy(k - 1, memo) != grundy(k - 2, memo)) value += grundy(k - 1, memo) ^ grundy(k - 2, memo);
    if (memo) memo[k] = value;
    return value;
}

bool findGameWinner(int n) {
    int memo[MEMO + 1] = {0};
    return grundy(n, n <= MEMO ? memo : NULL) != 1;
}
