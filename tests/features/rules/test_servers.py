"""Real servers run the rules, and their answers are held to the matcher's. One process serves many sites."""

import contextlib
import random
import re
from functools import cache

import pytest

import maycrawl
from maycrawl._base.paths import sent_path
from tests.support import servers
from tests.support.data import WORDPRESS, outside_json, real_files
from tests.support.workerd import workerd

KINDS = ("nginx", "apache", "htaccess", "caddy", "worker")
HEADERS = {
    "GPTBot": "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; GPTBot/1.2; +https://x.example/",
    "Googlebot": "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
    "YandexBot": "Mozilla/5.0 (compatible; YandexBot/3.0; +http://yandex.com/bots)",
}
BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
AI = ("ai-training", "ai-search", "ai-user-fetch")
CLOSED = "User-agent: *\nDisallow: /\n"
WORDPRESS_HTACCESS = """
RewriteEngine On
RewriteRule ^front\\.php$ - [L]
RewriteCond %{REQUEST_FILENAME} !-f
RewriteRule ^ /front.php [L]
"""


def _file(*rules):
    return "User-agent: *\n" + "".join(f"{rule}\n" for rule in rules)


_INJECTED = [
    *('/a";}return 200;{"', "/b$host", "/c${HOME}", "/d{$HOME}", "/e{http.request.host}", "/f`g`", "/h\\"),
    *(
        "/i\\\\x",
        "/j'k",
        "/l</If>",
        "/m(n|o)+",
        "/p[q",
        "/r?s=t&u",
        "/v.w",
        "/x y",
        "/z\x01",
        "/%{HTTP_HOST}",
    ),
    *("/é", "/%e4%b8%ad", "/~one", "/%7Etwo", "/three%2Fa", "/four%2A", "/five$six", "/seven%24", "/8^@;"),
]
HOSTILE = {
    "injected": _file(*(f"Disallow: {pattern}" for pattern in _INJECTED)),
    "injected-allow": _file("Disallow: /", *(f"Allow: {pattern}" for pattern in _INJECTED)),
    "stars": _file("Disallow: /" + "*x" * 30 + "*y$", "Disallow: *z*", "Allow: /*z*z$", "Disallow: /$"),
    "ties": _file("Disallow: /p", "Allow: /p", "Disallow: /p*q", "Allow: /pqr/index.html", "Disallow: p"),
    "long": _file(*(f"{'Disallow' if n % 3 else 'Allow'}: /n{n}{'/x' * (n % 7)}" for n in range(400))),
    "groups": WORDPRESS + "User-agent: GPTBot\nDisallow: /\nUser-agent: Yandex\nDisallow: /y\nDisallow:\n",
    "empty": "",
}
INEXACT = {
    "/a%7E": _file("Disallow: /*7E"),
    "/b%7E": _file("Disallow: /*%"),
    "/c%2f": _file("Disallow: /", "Allow: /*2F"),
    "/é": _file("Disallow: /", "Allow: /é"),
    "/d#e": _file("Disallow: /", "Allow: /d$"),
}
"""A plain pattern would refuse each of these targets, which its file leaves open."""


@contextlib.contextmanager
def serving(kind, sites):
    """`sites` has each site's arguments to `server_rules`. Yields a function from request to status."""
    server = "apache" if kind == "htaccess" else kind
    texts = [
        maycrawl.server_rules(robots, server, who, include_unconfirmed=True).text for robots, who in sites
    ]
    with contextlib.ExitStack() as stack:
        running = _start(kind, texts, stack)
        yield lambda site, target, header: running.get(
            target, {"Host": f"s{site}.test", "User-Agent": header}
        )


def _start(kind, texts, stack):
    """Each site has routes of its own, to which the rules must not lose."""
    sites = list(enumerate(texts))
    if kind == "nginx":
        block = "server { listen 127.0.0.1:@PORT@; server_name s%d.test; %s location / { return 200; } }\n"
        outer = "variables_hash_max_size 4096;\n" + "".join(
            (text + block % (n, "if ($maycrawl_closed) { return 403; }")).replace("maycrawl_", f"m{n}_")
            for n, text in sites
        )
        return stack.enter_context(servers.nginx(outer=outer))
    if kind == "caddy":
        routes = "handle /wp-admin/* {\nrespond 200\n}\nhandle {\nrespond 200\n}"
        outer = "".join(
            f"http://s{n}.test:@PORT@ {{\nbind 127.0.0.1\nimport site/{n}\n{routes}\n}}\n" for n, _ in sites
        )
        return stack.enter_context(servers.caddy(outer=outer, files={str(n): text for n, text in sites}))
    if kind == "worker":
        main = "".join(f'import s{n} from "./{n}.js";\n' for n, _ in sites)
        main += f"const sites = {{ {', '.join(f's{n}' for n, _ in sites)} }};\n"
        main += 'export default { fetch: (r) => sites[r.headers.get("Host").split(".")[0]].fetch(r) };'
        origin = stack.enter_context(servers.nginx("return 200;"))
        return stack.enter_context(
            workerd({"main.js": main} | {f"{n}.js": text for n, text in sites}, origin)
        )
    outer = "<Directory @FOLDER@/site>\nAllowOverride FileInfo\n</Directory>\n"
    files = {}
    for n, text in sites:
        outer += (
            f"<VirtualHost 127.0.0.1:@PORT@>\nServerName s{n}.test\nDocumentRoot @FOLDER@/site/{n}\n"
            f"AllowEncodedSlashes NoDecode\n{text * (kind == 'apache')}</VirtualHost>\n"
        )
        files |= {f"{n}/.htaccess": text * (kind == "htaccess") + WORDPRESS_HTACCESS, f"{n}/front.php": ""}
    return stack.enter_context(servers.apache(outer=outer, files=files))


def targets_for(robots, count):
    """Paths on, beside and inside the rules, in several spellings."""
    chance, found = random.Random(1), set()
    for group in maycrawl.parse(robots).groups:
        for rule in group.rules:
            path = sent_path(rule.pattern.removesuffix("$").replace("*", chance.choice(["", "x", "q/r"])))
            respelt = re.sub(r"%..|[g-z~]", _other_spelling, path, count=2)
            found |= {path, path + "x", path + "?k=v", path[:-1] or "/", path.swapcase(), respelt}
    sendable = sorted(
        one for one in found if not re.search(r"%(?![0-9a-fA-F]{2})|%00|/\.\.|^/robots.txt\?", one)
    )
    return ["/", *chance.sample(sendable, min(count, len(sendable)))]


def _other_spelling(found):
    return found[0].swapcase() if found[0][0] == "%" else f"%{ord(found[0]):02x}"


def disagreements(kind, files, count):
    """With how many requests were refused, and how many passed."""
    wrong, tally = [], {True: 0, False: 0}
    with serving(kind, [(robots, list(HEADERS)) for robots in files.values()]) as status:
        for site, (name, robots) in enumerate(files.items()):
            for one in maycrawl.check(robots, targets_for(robots, count), list(HEADERS)):
                answer = status(site, one.url, HEADERS[one.user_agent])
                if (kind, answer) == ("worker", 400) and re.search("[<>`]", one.url):
                    continue  # workerd refuses these characters itself.
                tally[answer == 403] += 1
                if answer != (200 if one.allowed or one.url == "/robots.txt" else 403):
                    wrong.append((name, one.user_agent, one.url, answer))
            assert status(site, "/robots.txt", HEADERS["Googlebot"]) == 200
            assert status(site, "/wp-admin/", BROWSER) == 200
    return wrong, tally[True], tally[False]


@cache
def forty_real_files():
    files = [(name, data) for name, data in real_files().items() if 3 <= data.count(b"llow:") <= 300]
    return dict(random.Random(1).sample(files, 40))


@pytest.mark.parametrize("kind", KINDS)
def test_answers_on_real_files_are_the_matchers(kind):
    wrong, refused, passed = disagreements(kind, forty_real_files(), 4 if kind == "htaccess" else 12)
    assert wrong == []
    assert min(refused, passed) > 150


@pytest.mark.parametrize("kind", KINDS)
def test_answers_on_hostile_files_are_the_matchers(kind):
    files = {name: text for name, text in HOSTILE.items() if (name, kind) != ("long", "htaccess")}
    wrong, refused, passed = disagreements(kind, files, 60 if kind == "htaccess" else 130)
    assert wrong == []
    assert min(refused, passed) > 100


@pytest.fixture(scope="module", params=KINDS)
def status(request):
    sites = [
        (CLOSED, [purpose for purpose in maycrawl.purposes() if purpose not in ("search", "preview")]),
        (CLOSED, ["GPTBot", "Bytespider", "Mac", "Own.Bot"]),
        (WORDPRESS, "GPTBot"),
        (HOSTILE["stars"], "GPTBot"),
        *((robots, "GPTBot") for robots in INEXACT.values()),
    ]
    with serving(request.param, sites) as status:
        yield status


def test_no_browser_is_refused(status):
    browsers = outside_json("headers.json")["browsers"]
    assert [one for one in browsers for site in (0, 1) if status(site, "/", one) != 200] == []


def test_no_search_or_preview_crawler_outside_the_catalog_is_refused(status):
    wanted = re.compile("exabot|sogou|slurp|yeti|linkedin|slack|discord|telegram|whatsapp|pinterest", re.I)
    headers = list(filter(wanted.search, outside_json("headers.json")["crawlers"]))
    assert len(headers) > 20
    assert [one for one in headers if status(0, "/", one) != 200] == []


def test_of_real_crawlers_only_the_chosen_are_refused(status):
    robots, purposes = maycrawl.parse(CLOSED), {one.token: one.purpose for one in maycrawl.crawlers()}
    headers = outside_json("headers.json")["crawlers"]
    known = {one: purposes.get(robots.check("/", one).user_agent) for one in headers if one[:4] != "http"}
    refused = {one for one, purpose in known.items() if purpose and status(0, "/", one) == 403}
    assert {known[one] for one in refused}.isdisjoint({"search", "preview"})
    assert refused >= {one for one, purpose in known.items() if purpose in AI}
    assert len(refused) > 30


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("gptbot", 403),
        ("Mozilla/5.0 (Linux) Mobile GPTBot/1.0", 403),
        ("Mozilla/5.0 (compatible; Bytespider; spider-feedback@example.com)", 403),
        ("Mozilla/5.0 (compatible; Own.Bot/2)", 403),
        ("GPTBot/1.0 (Googlebot)", 403),
        ("Googlebot/2.1 (GPTBot)", 200),
        ("Bytespider (Googlebot)", 200),
        ("Reader/1.0 (like GPTBot)", 200),
        ("Reader/1.0 (+https://example.com/gptbot; gptbot@example.com)", 200),
        ("GPTBot-Next/1.0", 200),
        ("OwnXBot/2", 200),
        ("ClaudeBot/1.0", 200),
        ("Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Cursor/1.0 Chrome/140 Safari/537.36", 200),
        ("", 200),
    ],
)
def test_the_name_in_a_header(status, header, expected):
    assert status(1, "/", header) == expected


def test_odd_targets(status):
    assert status(1, "/robots.txt?fresh=1", "GPTBot") == 200
    assert status(1, "/robots.txt.bak", "GPTBot") == 403
    assert status(2, "http://s2.test/wp-admin/", "GPTBot") == 403
    assert status(2, "http://s2.test/wp-admin/admin-ajax.php", "GPTBot") == 200
    assert status(2, "/wp-%61dmin/", "GPTBot") == 403


def test_near_misses_of_many_stars_keep_their_verdict(status):
    assert status(3, "/?" + "x" * 3000, "GPTBot") == 200
    assert status(3, "/?" + "x" * 3000 + "y", "GPTBot") == 403
    assert status(3, "/?z" + "x" * 3000, "GPTBot") == 403


def test_where_a_server_cannot_be_exact_the_request_passes(status):
    for site, (target, robots) in enumerate(INEXACT.items(), 4):
        assert maycrawl.parse(robots).allowed(target, "GPTBot")
        assert status(site, target, "GPTBot") in (200, 400), target


def test_apaches_rules_come_before_a_proxy():
    text = maycrawl.server_rules(WORDPRESS, "apache", "GPTBot").text
    with servers.nginx("return 200;") as origin:
        site = f"{text}ProxyPass / http://127.0.0.1:{origin.port}/"
        with servers.apache(site, modules=("alias", "proxy", "proxy_http")) as server:
            assert [server.get(path, {"User-Agent": "GPTBot"}) for path in ("/wp-admin/", "/a")] == [403, 200]


@pytest.mark.parametrize(
    ("server", "own", "status"),
    [
        ("apache", "RewriteEngine On\nRewriteRule ^/old/ /new [R=301,L]", 301),
        ("caddy", "redir /old/* /new 301", 301),
        ("caddy", "handle /old/* {\nredir * /new 301\n}", 403),
    ],
)
def test_which_of_a_sites_redirects_run_first(server, own, status):
    text = maycrawl.server_rules("User-agent: GPTBot\nDisallow: /", server, "GPTBot").text
    with getattr(servers, server)(f"{text}\n{own}") as running:
        assert [running.get(path, {"User-Agent": "GPTBot"}) for path in ("/old/a", "/new")] == [status, 403]
        assert running.get("/old/a", {"User-Agent": "curl/8"}) == 301
