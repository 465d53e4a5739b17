"""Filling a folder from recorded responses."""

import gzip
from datetime import UTC, datetime

import pytest

import maycrawl
from maycrawl.integrations.warc import fill
from tests.support.doubts import CLOSED, codes
from tests.support.site import TDMREP, redirect, reply


def warc(path, *records, is_packed=True):
    """As Common Crawl writes one: a request before each response, and each record packed by itself."""
    written = [record for one in records for record in exchange(*one)]
    path.write_bytes(b"".join(map(gzip.compress, written) if is_packed else written))
    return path


def exchange(url, response, day=1, more=None):
    for kind, data in (("request", b"GET / HTTP/1.1\r\n\r\n"), ("response", response)):
        fields = {
            "WARC-Type": kind,
            "WARC-Date": f"2021-03-{day:02}T10:00:00Z",
            "Content-Length": len(data),
            "WARC-Target-URI": url,
        }
        head = "".join(f"{name}: {value}\r\n" for name, value in (fields | (more or {})).items())
        yield f"WARC/1.0\r\n{head}\r\n".encode() + data + b"\r\n\r\n"


def answers(folder, *hosts):
    client = maycrawl.Client("AcmeBot", folder=folder, offline=True, tdmrep=False)
    return [client.may(f"https://{host}.test/admin/") for host in hosts]


def test_redirects_are_followed_across_files_and_what_is_not_used_is_counted(tmp_path):
    first = warc(
        tmp_path / "1.warc.gz",
        ("https://A.test:443/robots.txt", reply(CLOSED), 5),
        ("https://a.test/robots.txt", reply(""), 2),
        ("https://a.test/robots.txt", reply(status=503), 9),
        ("https://moved.test/robots.txt", redirect("//cdn.test/files/r.txt?v=1"), 3),
        ("https://lost.test/robots.txt", redirect("https://gone.test/robots.txt")),
        ("https://none.test/robots.txt", reply(status=404)),
        ("https://challenge.test/robots.txt", reply(status=403, cf_mitigated="challenge")),
        ("https://unchanged.test/robots.txt", reply(status=304)),
        ("https://sub.test/folder/robots.txt", reply(CLOSED)),
    )
    second = warc(
        tmp_path / "2.warc",
        ("https://cdn.test/files/r.txt?v=1", reply(""), 20),
        ("https://cdn.test/files/r.txt?v=1", reply(CLOSED), 4),
        is_packed=False,
    )
    filled = fill(tmp_path / "copies", [first, str(second)])
    unused = {"superseded": 1, "outage": 2, "redirect-not-recorded": 1, "unreadable": 1, "not-robots-txt": 1}
    assert (bool(filled), filled.stored, filled.unused) == (True, 3, unused)
    found = answers(tmp_path / "copies", "a", "moved", "none", "lost", "challenge", "unchanged", "sub")
    assert [(one.state, one.allowed) for one in found] == [
        ("ok", False),
        ("ok", False),
        ("missing", True),
        *[("unknown", False)] * 4,
    ]
    assert [one.fetched_at for one in found[:2]] == [datetime(2021, 3, day, 10, tzinfo=UTC) for day in (5, 3)]
    assert (
        fill(
            tmp_path / "copies", warc(tmp_path / "old.warc.gz", ("https://a.test/robots.txt", reply("")))
        ).stored
        == 0
    )


def test_the_later_of_two_records_in_one_second_counts_and_so_does_a_recorded_tdmrep_json(tmp_path):
    times = [{"WARC-Date": f"2021-03-01T10:00:00.{tenths}Z"} for tenths in (1, 9)]
    records = [
        ("https://a.test/robots.txt", reply(text), 1, time)
        for text, time in zip(("", CLOSED), times, strict=True)
    ]
    records.append((f"https://a.test{TDMREP}", reply('[{"location": "/", "tdm-reservation": 1}]')))
    assert fill(tmp_path, warc(tmp_path / "1.warc.gz", *records)).stored == 1
    found = maycrawl.Client("AcmeBot", folder=tmp_path, offline=True).may("https://a.test/admin/")
    assert (found.allowed, found.uses["ai-train"]) == (False, "refused")


PACKED = gzip.compress(CLOSED.encode())


@pytest.mark.parametrize(
    ("response", "more", "state", "is_cut"),
    [
        (reply(PACKED, Content_Encoding="gzip"), {}, "ok", False),
        (reply(CLOSED, Content_Encoding="gzip", Content_Length=900), {}, "ok", False),
        (reply(f"{len(CLOSED):x}\r\n{CLOSED}\r\n0\r\n\r\n", Transfer_Encoding="chunked"), {}, "ok", False),
        (reply(CLOSED, Transfer_Encoding="chunked"), {}, "ok", False),
        (reply(f"{CLOSED}Allow: /admin/"), {"WARC-Truncated": "length"}, "ok", True),
        (reply(f"{CLOSED}Allow: /admin/", Content_Length=900), {}, "ok", True),
        (reply(f"{len(CLOSED):x}\r\n{CLOSED}\r\n", Transfer_Encoding="chunked"), {}, "ok", True),
        (reply(PACKED[:-12], Content_Encoding="gzip"), {}, "unknown", False),
        (reply(b"\x1b\x02", Content_Encoding="br"), {}, "unknown", False),
        (b"No HTTP at all", {}, "unknown", False),
    ],
    ids=[
        "gzip",
        "unpacked",
        "chunked",
        "unchunked",
        "truncated",
        "short",
        "unfinished",
        "broken",
        "brotli",
        "junk",
    ],
)
def test_a_body_is_read_as_a_crawler_got_it_or_is_not_used(tmp_path, response, more, state, is_cut):
    fill(tmp_path, warc(tmp_path / "1.warc.gz", ("https://a.test/robots.txt", response, 1, more)))
    [found] = answers(tmp_path, "a")
    assert (found.state, found.allowed, "file-truncated" in codes(found)) == (state, False, is_cut)


@pytest.mark.parametrize("is_packed", [True, False])
def test_a_file_that_is_cut_anywhere_is_a_doubt_and_gives_no_part_of_a_record(tmp_path, is_packed):
    records = [(f"https://{host}.test/robots.txt", reply(f"# {'Padding. ' * 9}\n{CLOSED}")) for host in "ab"]
    data = warc(tmp_path / "whole", *records, is_packed=is_packed).read_bytes()
    sure = 0
    for length in range(1, len(data) - 4, 3):
        (tmp_path / "cut").write_bytes(data[:length])
        sure += bool(fill(tmp_path / str(length), tmp_path / "cut"))
        assert [one.allowed for one in answers(tmp_path / str(length), "a", "b")] == [False, False]
    assert sure <= (2 if is_packed else 4)  # A cut between two records leaves a sound file.


def test_another_kind_of_file_is_a_doubt_and_a_missing_one_an_error(tmp_path, file):
    assert codes(fill(tmp_path, file)) == ["warc-damaged", "nothing-stored"]
    with pytest.raises(maycrawl.InvalidParameter, match="No such file"):
        fill(tmp_path, tmp_path / "absent.warc.gz")
