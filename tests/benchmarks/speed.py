"""The library against Protego and urllib.robotparser on the real files, parsing included."""

import random
import time
from urllib.robotparser import RobotFileParser

from protego import Protego

import maycrawl
from tests.support.data import real_files

from .report import confirmed, judged, table

ROUNDS, LEAST = 5, 1.5
URL = "https://example.com/news/2026/12/a-story.html?ref=home"


def _ours(data, questions):
    robots = maycrawl.parse(data)
    return [robots.allowed(url, agent) for url, agent in questions]


def _protego(data, questions):
    robots = Protego.parse(data.decode("utf-8", "replace"))
    return [robots.can_fetch(url, agent) for url, agent in questions]


def _urllib(data, questions):
    robots = RobotFileParser()
    robots.parse(data.decode("utf-8", "replace").splitlines())
    return [robots.can_fetch(agent, url) for url, agent in questions]


def urls_for(data, rng, count):
    """All different. Half are made from the file's own rules, so that rules do match."""
    patterns = [rule.pattern for group in maycrawl.parse(data).groups for rule in group.rules]
    paths = [pattern.replace("*", "x").rstrip("$") for pattern in patterns if pattern.startswith("/")] or [
        "/"
    ]
    return [f"https://example.com{rng.choice(paths) if n % 2 else '/news/story-'}{n}" for n in range(count)]


def _best_times(data, questions):
    """Taking turns on each file gives all three the same share of a noisy machine."""
    best = dict.fromkeys((_ours, _protego, _urllib), float("inf"))
    for _ in range(ROUNDS):
        for library in best:
            started = time.perf_counter()
            library(data, questions)
            best[library] = min(best[library], time.perf_counter() - started)
    return best.values()


def _rows():
    files, rng = list(real_files().values()), random.Random(0)
    everyone = [(URL, crawler.token) for crawler in maycrawl.crawlers()]
    urls = [(data, urls_for(data, rng, 200)) for data in files]
    jobs = {"Every catalog crawler on one URL": [(data, everyone) for data in files]}
    # Many files simply block GPTBot, while Googlebot usually gets the longest group.
    for agent in ("GPTBot", "Googlebot"):
        jobs[f"One verdict per file, {agent}"] = [(data, [(URL, agent)]) for data in files]
        jobs[f"200 URLs, {agent}"] = [(data, [(url, agent) for url in its]) for data, its in urls]
    rows = []
    for name, work in jobs.items():
        ours, protego, urllib = map(sum, zip(*(_best_times(*job) for job in work), strict=True))
        ratio = judged(f"{protego / ours:.2f}x", protego / ours >= LEAST)
        rows.append([name, f"{ours * 1000:.0f} ms", ratio, f"{LEAST}x", f"{urllib / ours:.1f}x"])
    return rows


def run():
    return table(
        "Speed",
        ["Job, on all 400 files", "maycrawl", "Against Protego", "At least", "Against urllib"],
        confirmed(_rows),
    )
