"""Real servers run the rules, and their answers are held to the matcher's. One process serves many sites."""

import contextlib
import re

import pytest

import maycrawl
from tests.support import servers
from tests.support.data import ROOT, WORDPRESS, outside_json
from tests.support.enforcing import HEADERS, HOSTILE, INEXACT, disagreements, forty_real_files
from tests.support.workerd import workerd

KINDS = ("nginx", "apache", "htaccess", "caddy", "worker", "haproxy")
AI = ("ai-training", "ai-search", "ai-user-fetch")
CLOSED = "User-agent: *\nDisallow: /\n"
WORDPRESS_HTACCESS = """
RewriteEngine On
RewriteRule ^front\\.php$ - [L]
RewriteCond %{REQUEST_FILENAME} !-f
RewriteRule ^ /front.php [L]
"""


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
            (text + block % (n, servers.nginx_lines(text))).replace("maycrawl_", f"m{n}_")
            for n, text in sites
        )
        return stack.enter_context(servers.nginx(outer=outer))
    if kind == "caddy":
        routes = "handle /wp-admin/* {\nrespond 200\n}\nhandle {\nrespond 200\n}"
        outer = "".join(
            f"http://s{n}.test:@PORT@ {{\nbind 127.0.0.1\nimport site/{n}\n{routes}\n}}\n" for n, _ in sites
        )
        return stack.enter_context(servers.caddy(outer=outer, files={str(n): text for n, text in sites}))
    if kind == "haproxy":
        routes = "".join(f"use_backend s{n} if {{ req.hdr(host) -m str s{n}.test }}\n" for n, _ in sites)
        outer = "".join(f"backend s{n}\n{text}http-request return status 200\n" for n, text in sites)
        return stack.enter_context(servers.haproxy(routes, outer))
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


def compared(kind, files, count):
    with serving(kind, [(robots, list(HEADERS)) for robots in files.values()]) as status:

        def answer(site, target, header):
            given = status(site, target, header)
            is_its_own = (kind, given) == ("worker", 400) and re.search("[<>`]", target)
            return None if is_its_own else given  # workerd refuses these characters itself.

        return disagreements(answer, files, count)


@pytest.mark.parametrize("kind", KINDS)
def test_answers_on_real_files_are_the_matchers(kind):
    wrong, refused, passed = compared(kind, forty_real_files(), 4 if kind == "htaccess" else 12)
    assert wrong == []
    assert min(refused, passed) > 150


@pytest.mark.parametrize("kind", KINDS)
def test_answers_on_hostile_files_are_the_matchers(kind):
    files = {name: text for name, text in HOSTILE.items() if (name, kind) != ("long", "htaccess")}
    wrong, refused, passed = compared(kind, files, 60 if kind == "htaccess" else 130)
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
        ("Mozilla/5.0 [GPTBot]", 403),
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


def test_haproxys_own_rules_still_run_on_a_path_that_is_allowed():
    text = maycrawl.server_rules(WORDPRESS, "haproxy", "GPTBot").text
    with servers.haproxy(f"{text}http-request deny deny_status 429") as server:
        paths = ("/wp-admin/", "/wp-admin/admin-ajax.php", "/a")
        assert [server.get(path, {"User-Agent": "a, GPTBot/1.0, b"}) for path in paths] == [403, 429, 429]


APP = 'location @app { return 200 "content"; } location = /app.php { return 200 "content"; }'


@pytest.mark.parametrize("has_page", [True, False])
@pytest.mark.parametrize(
    "own",
    [
        "error_page 403 = @app;",
        "error_page 403 = @app; recursive_error_pages on;",
        "error_page 403 =200 /app.php;",
        "error_page 403 /app.php;",
        "error_page 403 /403.html;",
        "location / { try_files $uri @app; }",
    ],
)
def test_nginx_refuses_with_the_owners_page_whatever_its_error_page(own, has_page):
    text = maycrawl.server_rules(WORDPRESS, "nginx", "GPTBot").text
    files = {"wp-admin/a": "content"} | ({"403.html": "our page"} if has_page else {})
    with servers.nginx(servers.nginx_lines(text) + own + APP, text, files) as server:
        refused, served = (server.reply("/wp-admin/a?b", {"User-Agent": one}) for one in ("GPTBot", "curl"))
    assert (refused.split()[1], b"content" in refused, b"our page" in refused) == (b"403", False, has_page)
    assert served.endswith(b"content")


@pytest.mark.parametrize(
    ("own", "is_shown"), [("/pages/no.html", True), ("= /pages/no.html", False), ("/app.php", False)]
)
def test_a_plain_return_shows_only_a_static_page_that_keeps_the_status(own, is_shown):
    text = maycrawl.server_rules(CLOSED, "nginx", "GPTBot").text
    site = f"if ($maycrawl_closed) {{ return 403; }} error_page 403 {own}; {APP}"
    with servers.nginx(site, text, {"pages/no.html": "content"}) as server:
        reply = server.reply("/a.html", {"User-Agent": "GPTBot"})
    assert (reply.split()[1], b"content" in reply) == (b"403", is_shown)


@pytest.mark.parametrize("kind", ["nginx", "apache"])
def test_no_cache_may_keep_a_refusal(kind):
    text, files = maycrawl.server_rules(WORDPRESS, kind, "GPTBot").text, {"a": "content"}
    with (
        servers.nginx(servers.nginx_lines(text), text, files)
        if kind == "nginx"
        else servers.apache(text, files=files, modules=("alias", "headers"))
    ) as server:
        replies = [server.reply(path, {"User-Agent": "GPTBot"}) for path in ("/wp-admin/", "/a")]
    assert [b"Cache-Control: no-store" in one for one in replies] == [True, False]


def test_nginx_does_not_let_one_sites_rules_replace_anothers():
    first, second = (maycrawl.server_rules(one, "nginx", "GPTBot").text for one in (CLOSED, WORDPRESS))
    with pytest.raises(AssertionError, match="rename_for_second_site"), servers.nginx(outer=first + second):
        pass


@pytest.mark.parametrize("length", [5, 50, 200])
def test_nginx_loads_the_rules_below_other_maps(length):
    name = "L" * length + "Bot"
    text = maycrawl.server_rules(CLOSED, "nginx", [name, "GPTBot"]).text
    assert "the http block's last line" in text
    for own in ("map $host $a { a.test 1; }", f"map_hash_bucket_size 256; map $uri $a {{ /{'a' * 99} 1; }}"):
        with servers.nginx(servers.nginx_lines(text) + "return 200;", f"{own}\n{text}") as server:
            assert [server.get("/", {"User-Agent": one}) for one in (name, "curl")] == [403, 200]


def test_the_lines_for_vercel_and_netlify_work_beside_a_config():
    text = maycrawl.server_rules(CLOSED, "worker", "GPTBot").text
    lines = "\n".join(re.findall(r"^//   ((?:import|export) .*)", text, re.MULTILINE))
    assert lines.replace("./", "../") in (ROOT / "docs/server-rules.md").read_text()
    assert " as default" not in lines  # Next.js fails its build on that form.
    modules = {
        "main.js": 'import run from "./proxy.js"; export default { fetch: (r) => run(r) ?? new Response() };',
        "proxy.js": f'{lines}\nexport const config = {{ matcher: "/:path*" }};',
        "maycrawl.js": text,
    }
    with servers.nginx("return 200;") as origin, workerd(modules, origin) as server:
        assert [server.get("/", {"User-Agent": one}) for one in ("GPTBot", "curl")] == [403, 200]
