// Too slow: it sums from every start.
class Solution {
public:
    int maxSubArray(vector<int>& nums) {
        int n = nums.size(), best = nums[0];
        for (int start = 0; start < n; start++) {
            int sum = 0;
            for (int end = start; end < n; end++) {
                sum += nums[end];
                best = max(best, sum);
            }
        }
        return best;
    }
};
