// Too slow: it searches a list on every call.
class LRUCache {
    size_t capacity;
    vector<pair<int, int>> entries;

public:
    LRUCache(int capacity) : capacity(capacity) {}

    int get(int key) {
        for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
            if (entry->first == key) {
                rotate(entry, entry + 1, entries.end());
                return entries.back().second;
            }
        }
        return -1;
    }

    void put(int key, int value) {
        if (get(key) != -1) entries.pop_back();
        entries.emplace_back(key, value);
        if (entries.size() > capacity) entries.erase(entries.begin());
    }
};
