// Too slow: it searches a list of the visited nodes.
class Solution {
public:
    bool hasCycle(ListNode* head) {
        vector<ListNode*> visited;
        for (ListNode* node = head; node; node = node->next) {
            if (find(visited.begin(), visited.end(), node) != visited.end()) return true;
            visited.push_back(node);
        }
        return false;
    }
};
