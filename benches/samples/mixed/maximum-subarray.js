var maxSubArray = function (nums) {
  let best = nums[0];
  let here = 0;
  for (const x of nums) {
    here = Math.max(here, 0) + x;
    best = Math.max(best, here);
  }
  return best;
};
