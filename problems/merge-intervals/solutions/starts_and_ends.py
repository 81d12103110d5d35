# Sorts starts and ends separately. There is a gap wherever as many intervals have ended as have begun.
class Solution:
    def merge(self, intervals: List[List[int]]) -> List[List[int]]:
        starts = sorted(start for start, _ in intervals)
        ends = sorted(end for _, end in intervals)
        merged, first = [], 0
        for index, end in enumerate(ends):
            if index + 1 == len(starts) or starts[index + 1] > end:
                merged.append([starts[first], end])
                first = index + 1
        return merged
