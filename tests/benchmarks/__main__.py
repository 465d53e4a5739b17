import multiprocessing
import os
import platform
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor

import pytest

from maycrawl_api.aws import telemetry

from . import (
    client,
    cold_start,
    corpus,
    logs,
    many_sites,
    meter,
    reading,
    server_rules,
    slow_paths,
    speed,
    start_up,
    static_page,
    transport,
    warm,
    whole_site,
    worst_case,
)

PARTS = {
    "speed": speed,
    "cold": cold_start,
    "warm": warm,
    "meter": meter,
    "worst": worst_case,
    "slow": slow_paths,
    "urls": whole_site,
    "sites": many_sites,
    "logs": logs,
    "client": client,
    "corpus": corpus,
    "transport": transport,
    "start": start_up,
    "page": static_page,
    "rules": server_rules,
    "reading": reading,
}

# The function's own output would bury the figures.
telemetry.logger.setLevel("ERROR")
os.environ.update(POWERTOOLS_LOG_LEVEL="ERROR", POWERTOOLS_METRICS_DISABLED="true", PYTHONWARNINGS="ignore")
warnings.filterwarnings("ignore", "No application metrics")


def outcome(name):
    """Whether its figures met their targets, or else why this machine cannot measure them."""
    try:
        return PARTS[name].run()
    except pytest.skip.Exception as skipped:
        return skipped.msg


print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores", flush=True)
outcomes = {}
for name in sys.argv[1:] or PARTS:
    started = time.monotonic()
    # Each in a process of its own, so that none finds another's clients or memory.
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        outcomes[name] = pool.submit(outcome, name).result()
    print(f"\nThe part {name} took {time.monotonic() - started:.0f} s.", flush=True)
skipped = {name: why for name, why in outcomes.items() if isinstance(why, str)}
for name, why in skipped.items():
    print(f"\nThe part {name} was NOT MEASURED. {why}")
if False in outcomes.values():
    sys.exit("\nA figure marked ! missed its target on every try.")
sys.exit(1 if skipped and sys.argv[1:] else 0)
