// Too slow: it goes through the array again for each value.
class Solution {
public:
    vector<int> topKFrequent(vector<int>& nums, int k) {
        vector<pair<int, int>> counted;
        for (int value : set<int>(nums.begin(), nums.end())) {
            counted.emplace_back(count(nums.begin(), nums.end(), value), value);
        }
        sort(counted.rbegin(), counted.rend());
        vector<int> top;
        for (int i = 0; i < k; i++) top.push_back(counted[i].second);
        return top;
    }
};
