"""The Lambda entry point. An error is raised, so that Lambda tries the event again."""

import json
import os
from datetime import UTC, datetime
from typing import Any

import maycrawl
from maycrawl_api.aws.meter.ceiling import Ceiling
from maycrawl_api.aws.meter.ledger import Ledger

from .gate import Gatekeeper
from .services import SECONDS, Mail, Stage
from .watching import watch_sites


def handler(event: dict[str, Any], _context: object) -> None:
    ledger, now = Ledger(os.environ["METER_TABLE"], SECONDS), datetime.now(UTC)
    mail = Mail(os.environ.get("ALERT_TOPIC"), ledger)
    if event.get("task") == "watch":
        return watch_sites(os.environ["WATCH_SITES"].replace(",", " ").split(), ledger, mail, maycrawl.fetch)
    stage = Stage(os.environ["API_ID"], float(os.environ["THROTTLE_RATE"]), int(os.environ["THROTTLE_BURST"]))
    keeper = Gatekeeper(stage, ledger, Ceiling.of(os.environ["MONTHLY_CEILING"]), mail)
    if "Records" not in event:
        return keeper.review(now)
    for record in event["Records"]:
        match json.loads(record["Sns"]["Message"]):
            case {"task": "close", "reason": str(reason), "day": str(day)} if day == f"{now:%Y-%m-%d}":
                keeper.close(reason, now)
            case {"NewStateValue": "ALARM"}:
                keeper.close_for_uploads(now)
    return None
