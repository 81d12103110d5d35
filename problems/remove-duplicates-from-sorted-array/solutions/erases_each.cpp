// Too slow: it deletes each repeat.
class Solution {
public:
    int removeDuplicates(vector<int>& nums) {
        for (size_t i = 1; i < nums.size();) {
            if (nums[i] == nums[i - 1]) {
                nums.erase(nums.begin() + i);
            } else {
                i++;
            }
        }
        return nums.size();
    }
};
