"""The client on real machines: slow hosts, forks, full disks, wrong clocks, and folders of every kind."""

import errno
import gc
import os
import pickle
import random
import subprocess
import sys
import threading
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path

import fsspec
import pytest

import maycrawl
from maycrawl._jobs.client import judges
from maycrawl._net import fetcher as fetcher_module, resources
from tests.support.data import ROOT
from tests.support.doubts import CLOSED, codes, serving
from tests.support.site import SITE_FILES, Site, endless, in_turn, redirect, reply, running
from tests.support.waiting import until

DAY = 24 * 3600


def client(**options):
    return maycrawl.Client("AcmeBot", allow_private=True, **options)


@pytest.fixture
def any_host(monkeypatch, net):
    """Every name leads to the test's site."""
    own = fetcher_module.Fetcher
    monkeypatch.setattr(
        fetcher_module, "Fetcher", lambda *given, **more: own(*given, network=net.network, **more)
    )


@pytest.mark.parametrize(("retry_after", "pauses"), [(None, [60, 120]), ("2", [2, 4]), ("900", [900, 900])])
def test_retry_at_says_when_the_site_is_asked_again(site, retry_after, pauses):
    down = reply(status=503, **{"Retry_After": retry_after} if retry_after else {})
    site.pages["/robots.txt"], now = in_turn(down, down, reply(CLOSED)), [1_800_000_000]
    asker = client(clock=lambda: now[0], tdmrep=False)
    for asked, pause in enumerate(pauses, 1):
        assert asker.may(site.url).retry_at.timestamp() == now[0] + pause
        now[0] += pause - 1
        assert (asker.may(site.url).allowed, len(site.requests)) == (False, asked)
        now[0] += 1
    assert (asker.may(site.url).allowed, asker.may(site.url).retry_at) == (True, None)


@pytest.mark.usefixtures("any_host")
@pytest.mark.parametrize("target", ["/robots.txt", "/{}/robots.txt"])
def test_sites_that_redirect_to_a_slow_host_hold_up_no_other(site, target):
    released = threading.Event()
    for number in range(80):
        site.pages[f"h{number}.test/robots.txt"] = redirect(f"http://slow.test{target.format(number)}")
        site.pages[f"slow.test{target.format(number)}"] = lambda out: (
            released.wait(20) and out.write(reply(CLOSED))
        )
    asker, answers = client(tdmrep=False), []
    slow = threading.Thread(
        target=lambda: answers.extend(asker.may_all(f"http://h{n}.test/admin/" for n in range(80)))
    )
    slow.start()
    try:
        until(
            lambda: sum(headers["host"] != "slow.test" for _, headers in site.requests) == 80,
            "all 80 to start",
            5,
        )
        assert (asker.may("http://healthy.test/").allowed, answers) == (True, [])
    finally:
        released.set()
        slow.join()
    assert [(one.state, one.allowed) for one in answers] == [("ok", False)] * 80
    assert len(site.requests) == 81 + (80 if "{}" in target else 1)


@pytest.mark.usefixtures("any_host")
def test_those_that_wait_for_a_host_that_keeps_timing_out_give_up(site, monkeypatch):
    monkeypatch.setattr(resources, "CRAWLERS_FILE", replace(resources.CRAWLERS_FILE, seconds=1))
    for number in range(20):
        site.pages[f"h{number}.test/robots.txt"] = redirect(f"http://slow.test/{number}")
        site.pages[f"/{number}"] = endless(b"HTTP/1.1 200 OK\r\n\r\n", b"#", 0.05)
    found = list(client().may_all(f"http://h{number}.test/" for number in range(20)))
    assert {one.state for one in found} == {"unreachable"}
    assert sum(headers["host"] == "slow.test" for _, headers in site.requests) <= 4


FORKING = """
import os, signal, sys, threading, maycrawl
from tests.support.site import Site, in_turn, reply, running
from tests.support.waiting import until

with running(Site()) as site:
    released = threading.Event()
    held = lambda out: released.wait(20) and out.write(reply())
    site.pages["/robots.txt"] = in_turn(held, held, reply())
    client = maycrawl.Client("AcmeBot", allow_private=True)
    # Two fetches take both of the host's places.
    for one in (client, maycrawl.Client("OtherBot", allow_private=True)):
        threading.Thread(target=one.may, args=[site.url], daemon=True).start()
    until(lambda: len(site.requests) == 2, "the fetches")
    if not (child := os.fork()):
        signal.alarm(5)
        os._exit(client.may(site.url).state != "ok")
    status = os.waitpid(child, 0)[1]
    released.set()
    print(status, client.may(site.url).state)
"""


def test_a_child_that_is_forked_during_a_fetch_fetches_for_itself():
    environment = {"PYTHONPATH": f"{ROOT}:{ROOT / 'layers/matcher'}"}
    done = subprocess.run([sys.executable, "-c", FORKING], env=environment, capture_output=True, text=True)
    assert done.stdout == "0 ok\n", done.stderr


@pytest.mark.parametrize("way", ["may", "may_all"])
def test_on_a_full_disk_the_site_is_asked_once_and_the_caller_is_told_once(site, tmp_path, monkeypatch, way):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    site.pages["/robots.txt"], asker = reply(CLOSED), client(folder=tmp_path)
    monkeypatch.setattr(os, "fsync", full)
    with running(Site()) as other:
        urls = [f"{site.url}/admin/", other.url] * 3
        with pytest.warns(RuntimeWarning, match="No space left") as told:
            allowed = [one.allowed for one in (map(asker.may, urls) if way == "may" else asker.may_all(urls))]
    assert (allowed, len(told), site.paths) == ([False, True] * 3, 1, SITE_FILES)


def test_a_copy_from_the_future_gives_way_and_is_called_what_it_is(site, tmp_path, monkeypatch):
    site.pages["/robots.txt"], now = (
        in_turn(reply(""), reply(CLOSED), reply(status=503)),
        [time.time() + 400 * DAY],
    )
    url, asker = f"{site.url}/admin/", client(folder=tmp_path, tdmrep=False, clock=lambda: now[0])
    assert asker.may(url).allowed
    [stored] = tmp_path.glob("*/*/*")
    from_future = stored.read_bytes()
    [doubt] = client(folder=tmp_path, offline=True, tdmrep=False).may(url).doubts
    assert "dated in the future" in doubt.message
    now[0] = time.time()
    assert not asker.may(url).allowed
    stored.write_bytes(from_future)  # As from another machine, whose clock is still wrong.
    now[0] += DAY
    assert (asker.may(url).allowed, codes(asker.may(url))) == (False, ["old-copy"])


def test_a_relative_folder_stays_where_it_was(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    asker = client(folder="copies")
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    pickle.loads(pickle.dumps(asker)).may(site.url)
    asker.may(site.url)
    assert (os.listdir(), site.paths) == ([], SITE_FILES)


def test_a_folder_at_an_address_goes_through_fsspec_or_is_refused(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    site.pages["/robots.txt"], folder = reply(CLOSED), f"memory://bucket/{tmp_path.name}"
    online = client(folder=folder).may(f"{site.url}/admin/")
    assert client(folder=folder, offline=True).may(f"{site.url}/admin/") == online
    assert len(fsspec.filesystem("memory").find(folder)) == 2
    with pytest.raises(maycrawl.InvalidParameter, match="holds no copies"):
        client(folder=f"{folder}-not", offline=True)
    with pytest.raises(maycrawl.InvalidParameter, match="lost a slash"):
        client(folder=Path(folder))
    with pytest.raises(maycrawl.InvalidParameter, match="nowhere"):
        client(folder="nowhere://bucket/x")
    monkeypatch.setitem(sys.modules, "fsspec", None)
    with pytest.raises(maycrawl.InvalidParameter, match="pip install fsspec"):
        client(folder="s3://bucket/x")
    assert os.listdir() == []


@pytest.mark.parametrize(
    "line",
    [
        "Allow:/{}",
        "Allow:/*{}*a*b*c$",
        "Disallow: /é{}/" + "long/" * 30,
        "Content-Signal: /{} ai-train=no",
        "User-agent: b{}\nAllow:/",
    ],
    ids=["short", "wildcards", "long", "signals", "others"],
)
def test_parsed_files_take_no_more_memory_than_is_set_aside(monkeypatch, line):
    monkeypatch.setattr(judges, "_MAX_BYTES", 2_000_000)
    asker = serving("User-agent: *\n" + "\n".join(map(line.format, range(500))), heed="ai-training")
    asker.may("https://warm.test/")
    tracemalloc.start()
    for number in range(16):
        assert all(
            one.state == "ok" for one in asker.may_all(f"https://h{number}.test/{n}" for n in range(100))
        )
    gc.collect()
    taken = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert taken < 2_200_000


def test_a_shuffled_corpus_has_each_file_parsed_once_even_as_its_copy_is_read_again(tmp_path, monkeypatch):
    text = CLOSED + "".join(f"\nUser-agent: Bot{n}\nDisallow: /of/{n}/\n" for n in range(100))
    urls = [f"https://h{host}.test/{page}" for host in range(300) for page in range(3)]
    list(serving(text, folder=tmp_path, clock=lambda: 0).may_all(urls))
    random.Random(1).shuffle(urls)
    parsed, now = [], [2 * DAY]
    monkeypatch.setattr(judges, "_MAX_BYTES", 3_000_000)
    monkeypatch.setattr(judges, "parse", lambda file: parsed.append(file) or maycrawl.parse(file))
    asker = client(folder=tmp_path, offline=True, clock=lambda: now[0])
    for url in urls:
        now[0] += 1
        assert asker.may(url).allowed
    assert len(parsed) == 300


def test_may_all_gives_an_answer_while_a_later_site_is_slow_and_fetches_on_behind_it(site):
    released = threading.Event()
    with running(Site()) as slow, running(Site()) as last:
        slow.pages["/robots.txt"] = lambda out: released.wait(5) and out.write(reply(CLOSED))
        answers = client().may_all([site.url, slow.url, last.url])
        assert next(answers).state == "missing"
        until(lambda: last.paths == SITE_FILES, "the last site's files", 3)
        released.set()
        assert [one.state for one in answers] == ["ok", "missing"]
