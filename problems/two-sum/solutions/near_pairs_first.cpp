// Too slow: it tries every pair, the nearest ones first.
class Solution {
public:
    vector<int> twoSum(vector<int>& nums, int target) {
        int n = nums.size();
        for (int gap = 1; gap < n; gap++) {
            for (int i = 0; i + gap < n; i++) {
                if (nums[i] + nums[i + gap] == target) return {i, i + gap};
            }
        }
        return {};
    }
};
