// Too slow: it deletes neighbouring pairs again and again.
class Solution {
public:
    bool isValid(string s) {
        size_t before;
        do {
            before = s.size();
            for (const char* pair : {"()", "[]", "{}"}) {
                size_t at = s.find(pair);
                if (at != string::npos) s.erase(at, 2);
            }
        } while (s.size() < before);
        return s.empty();
    }
};
