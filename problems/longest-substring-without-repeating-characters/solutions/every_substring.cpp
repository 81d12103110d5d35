// Too slow: it tests every substring.
class Solution {
    bool hasNoRepeat(const string& s, int start, int end) {
        bool seen[128] = {};
        for (int i = start; i <= end; i++) {
            if (seen[int(s[i])]) return false;
            seen[int(s[i])] = true;
        }
        return true;
    }

public:
    int lengthOfLongestSubstring(string s) {
        int n = s.size(), best = 0;
        for (int start = 0; start < n; start++) {
            for (int end = start; end < n; end++) {
                if (hasNoRepeat(s, start, end)) best = max(best, end - start + 1);
            }
        }
        return best;
    }
};
