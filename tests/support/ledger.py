"""The meter's table and the keeper's services in memory, for tests that need a month to pass."""

from maycrawl_api.aws.meter.ledger import LedgerFailure
from maycrawl_keeper.services import Mail


class MemoryLedger:
    """`fault` is asked at each call, and may answer "before" or "after" the write."""

    def __init__(self, fault=lambda: None):
        self.items, self.fault, self.reads, self.writes = {}, fault, 0, 0

    def get(self, pk):
        self.reads += 1
        if self.fault():
            raise LedgerFailure("down")
        return dict(self.items.get(pk, {}))

    def update(self, pk, *, add=None, put=None, put_once=None, if_below=None):
        self.writes += 1
        fault, item = self.fault(), self.items.get(pk, {"pk": pk})
        holds = all(item.get(name, 0) < bound for name, bound in (if_below or {}).items())
        if holds and fault != "before":
            sums = {name: item.get(name, 0) + amount for name, amount in (add or {}).items()}
            self.items[pk] = (put_once or {}) | item | (put or {}) | sums
        if fault:
            raise LedgerFailure("down")
        return dict(self.items[pk]) if holds else None


class MemoryStage:
    rate, closed = 5, False

    def is_closed(self):
        return self.closed

    def set_closed(self, is_closed):
        self.closed = is_closed


class MemoryMail(Mail):
    def __init__(self, ledger):
        super().__init__("topic", ledger)
        self.sent = []

    def send(self, subject, text):
        self.sent.append((subject, text))
