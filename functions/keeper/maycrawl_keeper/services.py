"""The API's stage and the operator's mail, as far as the keeper needs them."""

from datetime import datetime, timedelta

from maycrawl_api.aws import clients
from maycrawl_api.aws.meter.ledger import Ledger

SECONDS = 10.0
_MAX_SUBJECT = 99
_MAX_CHARACTERS = 50_000
"""SNS takes 256 KB."""


class Stage:
    def __init__(self, api_id: str, rate: float, burst: int) -> None:
        self._stage = {"ApiId": api_id, "StageName": "$default"}
        self.rate, self._burst = rate, burst

    def is_closed(self) -> bool:
        settings = (
            clients.client("apigatewayv2", SECONDS).get_stage(**self._stage).get("DefaultRouteSettings", {})
        )
        return bool(settings.get("ThrottlingRateLimit") == 0)

    def set_closed(self, is_closed: bool) -> None:
        rate, burst = (0, 0) if is_closed else (self.rate, self._burst)
        settings = {"ThrottlingRateLimit": rate, "ThrottlingBurstLimit": burst}
        clients.client("apigatewayv2", SECONDS).update_stage(**self._stage, DefaultRouteSettings=settings)


class Mail:
    def __init__(self, topic: str | None, ledger: Ledger) -> None:
        self._topic, self._ledger = topic, ledger

    def send(self, subject: str, text: str) -> None:
        if len(text) > _MAX_CHARACTERS:
            text = f"{text[:_MAX_CHARACTERS]}\n\nThe rest is left out."
        if self._topic:
            clients.client("sns", SECONDS).publish(
                TopicArn=self._topic, Subject=subject[:_MAX_SUBJECT], Message=text
            )

    def send_once_a_day(self, subject: str, text: str, now: datetime) -> None:
        """It is noted after it is sent, so a failure sends it twice and not never."""
        item = f"told#{now:%Y-%m-%d}#{subject}"
        if self._topic and not self._ledger.get(item):
            self.send(subject, text)
            self._ledger.update(item, put={"expires_at": int((now + timedelta(days=2)).timestamp())})
