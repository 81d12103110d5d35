class Solution {
public:
    int maxSubArray(vector<int>& nums) {
        int best = nums[0];
        int here = 0;
        for (int x : nums) {
            here = max(here, 0) + x;
            best = max(best, here);
        }
        return best;
    }
};
