// Too slow: a map finds the value, but the key's place in the order of use is searched for.
class LRUCache {
    size_t capacity;
    unordered_map<int, int> values;
    vector<int> order;

public:
    LRUCache(int capacity) : capacity(capacity) {}

    int get(int key) {
        if (!values.count(key)) return -1;
        order.erase(find(order.begin(), order.end(), key));
        order.push_back(key);
        return values[key];
    }

    void put(int key, int value) {
        if (get(key) == -1) order.push_back(key);
        values[key] = value;
        if (order.size() > capacity) {
            values.erase(order.front());
            order.erase(order.begin());
        }
    }
};
