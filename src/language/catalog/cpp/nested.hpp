// LeetCode's NestedInteger for C++.
class NestedInteger {
    bool holdsInteger = false;
    int integer = 0;
    std::vector<NestedInteger> elements;

public:
    NestedInteger() {}
    NestedInteger(int value) : holdsInteger(true), integer(value) {}
    bool isInteger() const { return holdsInteger; }
    int getInteger() const { return integer; }
    void setInteger(int value) { *this = NestedInteger(value); }
    void add(NestedInteger element) {
        holdsInteger = false;
        elements.push_back(std::move(element));
    }
    std::vector<NestedInteger> &getList() { return elements; }
    const std::vector<NestedInteger> &getList() const { return elements; }
};
