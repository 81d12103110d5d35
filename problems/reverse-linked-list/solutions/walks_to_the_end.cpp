// Too slow: it walks to the end for every node.
class Solution {
public:
    ListNode* reverseList(ListNode* head) {
        if (!head || !head->next) return head;
        ListNode* reversed = reverseList(head->next);
        ListNode* tail = reversed;
        while (tail->next) tail = tail->next;
        tail->next = head;
        head->next = nullptr;
        return reversed;
    }
};
