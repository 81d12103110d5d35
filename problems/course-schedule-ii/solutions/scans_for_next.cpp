// Too slow: it scans all courses for each next one.
class Solution {
public:
    vector<int> findOrder(int numCourses, vector<vector<int>>& prerequisites) {
        vector<int> order;
        vector<bool> taken(numCourses);
        while (int(order.size()) < numCourses) {
            vector<bool> blocked = taken;
            for (const vector<int>& pair : prerequisites) {
                if (!taken[pair[1]]) blocked[pair[0]] = true;
            }
            size_t before = order.size();
            for (int course = 0; course < numCourses; course++) {
                if (!blocked[course]) {
                    taken[course] = true;
                    order.push_back(course);
                }
            }
            if (order.size() == before) return {};
        }
        return order;
    }
};
