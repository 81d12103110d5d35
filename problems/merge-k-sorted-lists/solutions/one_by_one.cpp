// Too slow: it merges the lists into the result one by one.
class Solution {
public:
    ListNode* mergeKLists(vector<ListNode*>& lists) {
        ListNode before;
        for (ListNode* list : lists) {
            ListNode* tail = &before;
            while (list) {
                while (tail->next && tail->next->val <= list->val) tail = tail->next;
                ListNode* rest = list->next;
                list->next = tail->next;
                tail->next = list;
                list = rest;
            }
        }
        return before.next;
    }
};
