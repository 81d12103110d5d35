// Too slow: it tests every substring.
class Solution {
public:
    string longestPalindrome(string s) {
        string best;
        for (size_t start = 0; start < s.size(); start++) {
            for (size_t length = 1; start + length <= s.size(); length++) {
                string part = s.substr(start, length);
                if (part == string(part.rbegin(), part.rend()) && length > best.size()) best = part;
            }
        }
        return best;
    }
};
