class Solution {
    public int maxSubArray(int[] nums) {
        int best = nums[0];
        int here = 0;
        for (int x : nums) {
            here = Math.max(here, 0) + x;
            best = Math.max(best, here);
        }
        return best;
    }
}
