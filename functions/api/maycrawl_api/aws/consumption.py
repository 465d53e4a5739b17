"""What the current request has used of DynamoDB and the network. An instance serves one at a time."""

from dataclasses import dataclass


@dataclass
class Consumption:
    read_units: float = 0
    write_units: int = 0
    bytes_out: int = 0


current = Consumption()


def take() -> Consumption:
    """All since the last call."""
    global current
    taken, current = current, Consumption()
    return taken
