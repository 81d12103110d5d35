class Solution {
public:
    vector<vector<int>> merge(vector<vector<int>>& intervals) {
        sort(intervals.begin(), intervals.end());
        vector<vector<int>> merged;
        for (auto& interval : intervals) {
            int start = interval[0];
            if (!merged.empty() && start <= merged.back()[1]) merged.back()[1] = max(merged.back()[1], interval[1]);
            else merged.push_back(interval);
        }
        return merged;
    }
};
