// Too slow: it compares each word with every group.
class Solution {
public:
    vector<vector<string>> groupAnagrams(vector<string>& strs) {
        vector<string> keys;
        vector<vector<string>> groups;
        for (const string& word : strs) {
            string key = word;
            sort(key.begin(), key.end());
            size_t index = find(keys.begin(), keys.end(), key) - keys.begin();
            if (index == keys.size()) {
                keys.push_back(key);
                groups.emplace_back();
            }
            groups[index].push_back(word);
        }
        return groups;
    }
};
