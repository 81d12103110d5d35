/* LeetCode's NestedInteger for C. */
struct NestedInteger {
    bool isInteger;
    int value;
    int numList, capacity;
    struct NestedInteger **list;
};

struct NestedInteger *NestedIntegerInit(void) { return deskjudge_allocate(1, sizeof(struct NestedInteger)); }

bool NestedIntegerIsInteger(struct NestedInteger *nested) { return nested->isInteger; }

int NestedIntegerGetInteger(struct NestedInteger *nested) { return nested->value; }

void NestedIntegerSetInteger(struct NestedInteger *nested, int value) {
    nested->isInteger = true;
    nested->value = value;
    nested->numList = 0;
}

void NestedIntegerAdd(struct NestedInteger *nested, struct NestedInteger *element) {
    if (nested->numList >= nested->capacity) {
        nested->capacity = 2 * nested->numList + 1;
        nested->list = realloc(nested->list, nested->capacity * sizeof *nested->list);
    }
    nested->isInteger = false;
    nested->list[nested->numList++] = element;
}

struct NestedInteger **NestedIntegerGetList(struct NestedInteger *nested) { return nested->list; }

int NestedIntegerGetListSize(struct NestedInteger *nested) { return nested->numList; }
