class RecentTotal:
    def __init__(self, size: int):
        self.size = size
        self.amounts: list[int] = []

    def record(self, amount: int) -> None:
        if len(self.amounts) == self.size:
            self.amounts.pop()
        self.amounts.append(amount)

    def total(self) -> int:
        return sum(self.amounts)
