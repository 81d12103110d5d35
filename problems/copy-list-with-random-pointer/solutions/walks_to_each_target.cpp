// Too slow: it walks from the head to find each target.
class Solution {
public:
    Node* copyRandomList(Node* head) {
        Node before(0);
        Node* tail = &before;
        for (Node* node = head; node; node = node->next) tail = tail->next = new Node(node->val);
        for (Node *node = head, *made = before.next; node; node = node->next, made = made->next) {
            made->random = before.next;
            for (Node* walker = head; walker != node->random; walker = walker->next) made->random = made->random->next;
        }
        return before.next;
    }
};
