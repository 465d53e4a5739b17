"""The memory of `--sitemaps` and `inspect` on the worst that a site can serve within our limits."""

import gzip
import random
import tempfile

from tests.support.site import Site, reply, running

from .processes import maycrawl_run
from .report import confirmed, judged, table

SITEMAP_BYTES = 52_400_000
PAGE_BYTES = 2 * 1024 * 1024


def _urlset(pages):
    return b"<urlset>%s</urlset>" % b"".join(b"<url><loc>%s</loc></url>" % page for page in pages)


def _long_pages(name):
    rng = random.Random(name)
    return _urlset(b"/" + rng.randbytes(510).hex().encode() for _ in range(50_000))


def _packed(data):
    return gzip.compress(data, 1)


def _many():
    for file in range(7):
        yield reply(_urlset(b"/%d/%d" % (file, n) for n in range(50_000)))
    yield from (reply(gzip.compress(_long_pages(file), 0)) for file in range(3))


SITEMAPS = {
    "50 MiB of long addresses": lambda: [reply(_long_pages(0))],
    "The same, gzipped twice": lambda: [reply(_packed(_packed(_long_pages(0))), Content_Encoding="gzip")],
    "500,000 pages in ten files, three of 50 MiB as gzip": lambda: list(_many()),
    "One address of 50 MiB": lambda: [reply(_urlset([b"/" + b"a" * SITEMAP_BYTES]))],
    "One line of 50 MiB": lambda: [reply("/\U0001f600".encode() + b"a" * SITEMAP_BYTES)],
    "One tag of 50 MiB": lambda: [reply(b'<urlset><url a="' + b"a" * SITEMAP_BYTES)],
    "13 million elements": lambda: [reply(_packed(b"<urlset>" + b"<a/>" * (SITEMAP_BYTES // 4)))],
    "52 million blank lines": lambda: [reply(_packed(b"/a" + b"\n" * SITEMAP_BYTES))],
    "Over the limit, by gzip": lambda: [reply(_packed(b"/a\n" * SITEMAP_BYTES), Content_Encoding="gzip")],
}
PAGES = {
    "Nested elements": lambda: "<b><div>" * PAGE_BYTES,
    "One tag's attributes": lambda: "<meta " + " ".join(f"{n:x}" for n in range(360_000)) + ">",
    "One repeated attribute": lambda: "<p" + " a" * (PAGE_BYTES // 2 - 9) + ">",
    "Robots tags": lambda: "<meta name=robots content=a,b>" * (PAGE_BYTES // 30),
    "One tag's rules": lambda: f'<meta name=robots content="\U0001f600{"ab," * 60_000}">' * 11,
    "Open comments and brackets": lambda: "<<![<!-" * (PAGE_BYTES // 7),
}


def _row(name, *command):
    done = maycrawl_run(*command, "--allow-private")
    assert done.status in (0, 1, 3), done.err
    assert "Traceback" not in done.err, done.err
    return [name, f"{done.seconds:.1f} s", judged(f"{done.megabytes:.0f} MB", done.megabytes < 150), "150 MB"]


def _rows():
    rows = []
    with running(Site()) as site:
        for name, make in SITEMAPS.items():
            site.pages = {f"/{number}.xml": answer for number, answer in enumerate(make())}
            lines = "".join(f"Sitemap: {site.url}{path}\n" for path in site.pages)
            site.pages["/robots.txt"] = reply(f"User-agent: *\nDisallow: /\n{lines}")
            rows.append(_row(f"Sitemap: {name}", "check", site.url, "--sitemaps"))
            assert set(site.pages) <= set(site.paths)
        site.pages = {"/0.xml": reply(_long_pages(0))}
        site.pages["/robots.txt"] = reply(f"User-agent: *\nDisallow: /\nSitemap: {site.url}/0.xml\n")
        with tempfile.NamedTemporaryFile(suffix=".txt") as empty:
            rows.append(
                _row("diff: 50 MiB of pages that all change", "diff", site.url, empty.name, "--sitemaps")
            )
        for name, make in PAGES.items():
            body = _packed(make().encode()[:PAGE_BYTES])
            site.pages = {"/p": reply(body, Content_Type="text/html", Content_Encoding="gzip")}
            rows.append(_row(f"Page: {name}", "inspect", f"{site.url}/p"))
    return rows


def run():
    return table("Sitemaps and pages", ["Input", "Time", "Memory", "Target"], confirmed(_rows))
