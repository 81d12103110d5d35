# A doubly linked ring in order of use. The newest entry follows the anchor, and the oldest comes before it.
class Entry:
    def __init__(self, key, value):
        self.key, self.value = key, value
        self.newer = self.older = self

    def unlink(self):
        self.newer.older, self.older.newer = self.older, self.newer


class LRUCache:
    def __init__(self, capacity: int):
        self.capacity = capacity
        self.entries = {}
        self.anchor = Entry(None, None)

    def touch(self, entry):
        entry.unlink()
        entry.newer, entry.older = self.anchor, self.anchor.older
        entry.older.newer = self.anchor.older = entry

    def get(self, key: int) -> int:
        entry = self.entries.get(key)
        if entry is None:
            return -1
        self.touch(entry)
        return entry.value

    def put(self, key: int, value: int) -> None:
        if key not in self.entries:
            if len(self.entries) == self.capacity:
                self.entries.pop(self.anchor.newer.key).unlink()
            self.entries[key] = Entry(key, value)
        self.entries[key].value = value
        self.touch(self.entries[key])
