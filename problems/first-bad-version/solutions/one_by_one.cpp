// Wrong: it tests the versions one by one.
class Solution {
public:
    int firstBadVersion(int n) {
        int version = 1;
        while (version < n && !isBadVersion(version)) version++;
        return version;
    }
};
