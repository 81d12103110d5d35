def spread(nums):
    return max(nums)
