// Too slow: it compares each interval with all the others.
class Solution {
public:
    vector<vector<int>> merge(vector<vector<int>>& intervals) {
        vector<vector<int>> merged;
        for (vector<int> next : intervals) {
            for (size_t i = 0; i < merged.size();) {
                if (merged[i][0] <= next[1] && next[0] <= merged[i][1]) {
                    next = {min(next[0], merged[i][0]), max(next[1], merged[i][1])};
                    swap(merged[i], merged.back());
                    merged.pop_back();
                } else {
                    i++;
                }
            }
            merged.push_back(next);
        }
        return merged;
    }
};
