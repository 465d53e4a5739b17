"""AWS clients, which are slow to load. So each is made on first use, once, and without boto3's extras."""

from functools import cache
from typing import Any


@cache
def client(service: str, seconds: float) -> Any:
    """It never retries: a repeated addition would count twice."""
    from botocore.config import Config
    from botocore.session import Session

    limits = Config(connect_timeout=seconds, read_timeout=seconds, retries={"total_max_attempts": 1})
    return Session().create_client(service, config=limits)
