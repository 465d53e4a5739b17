"""boto3's clients, which are slow to load. So each is made on first use, and once."""

from functools import cache
from typing import Any


@cache
def client(service: str, seconds: float) -> Any:
    """It never retries: a repeated addition would count twice."""
    import boto3
    from botocore.config import Config

    limits = Config(connect_timeout=seconds, read_timeout=seconds, retries={"total_max_attempts": 1})
    return boto3.session.Session().client(service, config=limits)  # type: ignore[call-overload]
