from collections import deque


class RecentTotal:
    def __init__(self, size: int):
        self.amounts: deque[int] = deque(maxlen=size)

    def record(self, amount: int) -> None:
        self.amounts.append(amount)

    def total(self) -> int:
        return sum(self.amounts)
