"""`maycrawl rules` and its route, as a user meets them. test_servers.py tests the answers."""

import json
import pickle
import re

import pytest

import maycrawl
from tests.support import servers
from tests.support.data import WORDPRESS
from tests.support.site import reply

SERVERS = ("nginx", "apache", "caddy", "worker", "haproxy", "cloudfront")
CLOSED = "User-agent: *\nDisallow: /\n"


def test_from_a_policy_to_a_refused_crawler_in_the_log(cli, file):
    (file.parent / "maycrawl.toml").write_text(
        '[policy]\nblock = ["ai-training"]\nallow = ["CCBot"]\npaths = ["/premium/"]\n'
    )
    assert cli("fix robots.txt --write")[0] == 0
    status, rules, _ = cli("rules robots.txt --for nginx")
    assert status == 0
    site = "access_log @FOLDER@/access.log combined;" + servers.nginx_lines(rules)
    pages = {"robots.txt": file.read_text(), "premium/a": "", "free": "", "wp-admin/a": ""}
    visits = [
        ("GPTBot/1.2", "/robots.txt", 200),
        ("GPTBot/1.2", "/free", 200),
        ("GPTBot/1.2", "/premium/a", 403),
        ("GPTBot/1.2", "/wp-admin/a", 403),
        ("CCBot/2.0", "/premium/a", 200),
        ("Mozilla/5.0 (X11; Linux x86_64) Firefox/140.0", "/premium/a", 200),
    ]
    with servers.nginx(site, rules, pages) as server:
        assert [(who, path, server.get(path, {"User-Agent": who})) for who, path, _ in visits] == visits
        status, out, _ = cli(f"logs robots.txt {server.log('access.log', len(visits))} --json")
    [row] = [one for one in json.loads(out)["crawlers"] if "GPTBot" in one.values()]
    assert (status, row["requests"], row["refused_requests"], row["blocked_requests"]) == (0, 4, 2, 0)


@pytest.mark.parametrize("server", SERVERS)
def test_the_command_the_route_and_the_library_agree(cli, api, server):
    result = maycrawl.server_rules(WORDPRESS, server, "ai-training")
    document = maycrawl.to_json(result)
    assert cli(f"rules robots.txt --for {server} -a ai-training")[:2] == (0, result.text)
    assert json.loads(cli(f"rules robots.txt --for {server} -a ai-training --json")[1]) == document
    options = {"for": server, "user_agent": ["ai-training"]}
    assert api.post("/v1/rules", WORDPRESS, **options).json == document
    assert api.post("/v1/rules", json.dumps({"robots": WORDPRESS} | options)).json == document
    assert pickle.loads(pickle.dumps(result)) == result
    assert re.match(r"\S+ Where: .* Test: .* Undo: .* can lie about its name", result.text, re.DOTALL)


def test_the_policy_gives_the_crawlers_unless_some_are_named(cli, file):
    def refused(options=""):
        return set(json.loads(cli(f"rules robots.txt --for nginx --json {options}")[1])["user_agents"])

    assert cli("rules robots.txt --for nginx")[::2] == (2, cli("rules - --for caddy")[2])
    assert "restricts no crawler by name" in cli("rules robots.txt --for nginx")[2]
    (file.parent / "maycrawl.toml").write_text(
        '[policy]\nblock = ["ai-training"]\nallow = ["ccbot"]\ninclude-unconfirmed = true\n'
    )
    assert refused() & {"GPTBot", "Bytespider", "CCBot"} == {"GPTBot", "Bytespider"}
    assert refused("-a CCBot") == {"CCBot"}
    assert "Bytespider" in refused("-a ai-training") - refused("-a ai-training --no-include-unconfirmed")
    (file.parent / "maycrawl.toml").write_text(
        '[policy]\nallow = ["search", "CCBot"]\n[[policy.section]]\nblock = ["*"]\npaths = ["/a/"]\n'
    )
    assert refused() & {"PerplexityBot", "CCBot", "Googlebot", "Google-InspectionTool"} == {"PerplexityBot"}


def test_control_tokens_are_left_out_and_search_brings_a_warning(cli):
    status, out, err = cli("rules robots.txt --for nginx -a Google-Extended,GPTBot")
    assert (status, "Warning" in err) == (0, False)
    assert err.startswith("These rules answer 403 to GPTBot,")
    assert "Google-Extended is left out" in cli("rules robots.txt --for nginx -a Google-Extended")[2]
    assert "Google-Extended is left out" in out
    assert "Warning: Googlebot is refused" in cli("rules robots.txt --for nginx -a Googlebot")[2]
    assert "link previews" in maycrawl.server_rules(CLOSED, "nginx", "preview").risk


def test_a_file_that_closes_nothing_says_so():
    result = maycrawl.server_rules("User-agent: CCBot\nDisallow: /\n", "nginx", "GPTBot")
    assert result.user_agents == ()
    assert "These rules refuse nobody." in result.text
    assert "closes nothing to GPTBot" in result.notes[1]


@pytest.mark.parametrize("server", SERVERS)
@pytest.mark.parametrize("text", ["<!doctype html><html>", CLOSED + "#" * 600_000], ids=["page", "cut"])
def test_a_doubt_stands_in_the_first_line(cli, server, text):
    status, out, err = cli(f"rules - --for {server} -a GPTBot", text)
    assert (status, "NOT SURE" in out.splitlines()[0], "Not sure" in err) == (3, True, True)


@pytest.mark.parametrize("answer", [403, 503])
def test_an_unread_file_gives_no_rules(cli, site, answer):
    site.pages["/robots.txt"] = reply(b"", answer)
    status, out, err = cli(f"rules {site.url} --for nginx -a GPTBot --allow-private")
    assert (status, out, "not known" in err) == (3, "", True)


def test_a_misspelt_name_is_a_doubt(cli):
    status, _, err = cli("rules robots.txt --for nginx -a ClaudBot")
    assert (status, "ClaudeBot" in err) == (3, True)


@pytest.mark.parametrize(
    ("text", "server", "who", "cause"),
    [
        (CLOSED, "ngnix", "GPTBot", "Did you mean nginx"),
        (CLOSED, "nginx", [], "restricts no crawler by name"),
        (CLOSED, "nginx", "Chrome", "Browsers send Chrome"),
        (CLOSED, "nginx", "cursor", "a browser built into"),
        (CLOSED, "nginx", "*", "no valid name"),
        (CLOSED, "nginx", 'a"; }', "no valid name"),
        (CLOSED, "nginx", [f"Long{n}{'x' * 100}Bot" for n in range(50)], "names do not fit"),
        ("User-agent: *\nDisallow: /" + "a" * 500, "nginx", "GPTBot", "line 2 .* nginx takes 4,000"),
        ("User-agent: *\nDisallow: /" + "a" * 900, "apache", "GPTBot", "line 2 .* Apache takes 8,000"),
        ("User-agent: *\nDisallow: /" + "a" * 400_000, "worker", "GPTBot", "limit for a server is 300,000"),
        (
            "User-agent: *\nDisallow: /" + "a" * 7000,
            "cloudfront",
            "GPTBot",
            "limit for this server is 10,000",
        ),
    ],
    ids=range(11),
)
def test_refusals_name_the_cause(api, text, server, who, cause):
    answer = api.post("/v1/rules", json.dumps({"robots": text, "for": server, "user_agent": who}))
    assert answer.status == 400
    assert re.search(cause, answer.json["detail"])


def test_the_route_refuses_a_lost_body_and_rules_that_outgrow_a_reply(api):
    options = {"for": "nginx", "user_agent": "GPTBot"}
    large = "User-agent: *\n" + "".join(f"Disallow: /{n}{'x' * 100}\n" for n in range(2500))
    assert "No body" in api.post("/v1/rules", **options).json["detail"]
    assert "too many for a reply" in api.post("/v1/rules", large, **options).json["detail"]


@pytest.mark.parametrize(
    ("server", "start"), [("nginx", servers.nginx), ("apache", servers.apache), ("haproxy", servers.haproxy)]
)
def test_the_longest_rule_that_is_written_is_one_that_the_server_takes(server, start):
    def text(length):
        return maycrawl.server_rules(f"User-agent: *\nDisallow: /?{'x' * length}", server, "GPTBot").text

    length = {"nginx": 443, "apache": 888, "haproxy": 888}[server]
    with pytest.raises(maycrawl.InvalidParameter):
        text(length + 1)
    if server == "nginx":
        running = start("if ($maycrawl_closed) { return 403; } return 404;", text(length))
    elif server == "haproxy":
        running = start(text(length) + "http-request return status 404")
    else:
        outer = "<Directory @FOLDER@/site>\nAllowOverride FileInfo\n</Directory>"
        running = start(outer=outer, files={".htaccess": text(length)})
    with running as one:
        assert [one.get("/?" + "x" * n, {"User-Agent": "GPTBot"}) for n in (length, length - 1)] == [403, 404]


PREMIUM = "User-agent: PerplexityBot\nUser-agent: Bytespider\nDisallow: /premium/\n"


def test_without_names_the_rules_follow_the_file(api, cli):
    others = "".join(
        f"User-agent: {name}\nDisallow: /\n"
        for name in (
            "Googlebot",
            "Twitterbot",
            "YandexImages",
            "Google-InspectionTool",
            "Mozilla",
            "__usage_ai-training",
            "*",
        )
    )
    text = f"{PREMIUM}{others}User-agent: GPTBot\nAllow: /\n"
    answer = api.post("/v1/rules", text, **{"for": "nginx"}).json
    assert answer["user_agents"] == ["PerplexityBot", "Bytespider"]
    assert answer["text"] == cli("rules - --for nginx", text)[1]
    named = maycrawl.server_rules(text, "nginx", "PerplexityBot,Bytespider").text
    assert answer["text"].partition("\n\n")[2] == named.partition("\n\n")[2] != ""


def test_without_names_the_recorded_policy_counts_beside_the_own_lines():
    text = maycrawl.fix(WORDPRESS + PREMIUM, "ai-training,bingbot", "GPTBot").text
    names = set(maycrawl.server_rules(text, "nginx").user_agents)
    assert names >= {"ClaudeBot", "bingbot", "PerplexityBot"}
    assert names.isdisjoint({"GPTBot", "Googlebot", "OAI-SearchBot"})


def test_a_long_list_of_unknown_names_is_cut_with_a_note():
    text = "".join(
        f"User-agent: Bad{a}{b}Bot\n" for a in "abcdefghijklmnopqrst" for b in "abcdefghijklmnopqrst"
    )
    rules = maycrawl.server_rules(f"{text}User-agent: CCBot\nDisallow: /\n", "nginx")
    assert (rules.user_agents[0], len(rules.user_agents)) == ("CCBot", 101)
    assert "300 more names" in rules.notes[0]


@pytest.mark.parametrize(("old", "new"), [("# END maycrawl", "#"), ("User-agent: CCBot\n", "")])
def test_a_block_that_is_damaged_or_edited_is_a_doubt_where_the_rules_follow_it(old, new):
    text = maycrawl.fix(WORDPRESS, "ai-training").text.replace(old, new)
    assert [one.code for one in maycrawl.server_rules(text, "nginx").doubts] == ["policy-unsure"]


def test_rules_that_follow_the_file_say_who_passes_and_who_may_be_a_search_engine():
    rules = maycrawl.server_rules(f"{CLOSED}User-agent: Sogou\nDisallow: /cart\n", "nginx")
    assert "The purpose of Sogou is not known" in rules.risk
    assert "also keeps out GPTBot" in rules.notes[-1]


def test_reported_names_can_be_left_out_of_rules_that_follow_the_file():
    text = maycrawl.fix(WORDPRESS, "ai-training").text
    names = maycrawl.server_rules(text, "nginx", include_unconfirmed=False).user_agents
    assert ("GPTBot" in names, "Bytespider" in names) == (True, False)


def test_with_names_a_note_says_who_else_the_file_shuts_out():
    names = ("GPTBot", "MJ12bot", "Baiduspider", "OwnBot", "Google-Extended", "Mozilla")
    text = "".join(f"User-agent: {name}\nDisallow: /\n" for name in names)
    text += f"User-agent: bingbot\nDisallow: /cart\n{CLOSED}"
    by_name, by_star = maycrawl.server_rules(text, "caddy", "GPTBot").notes
    assert "closes paths to MJ12bot, Baiduspider and OwnBot, which these rules let through" in by_name
    assert "also keeps out OAI-SearchBot" in by_star
    assert maycrawl.server_rules(PREMIUM, "caddy", "perplexitybot,Bytespider").notes == ()


def test_rules_that_follow_the_file_name_the_search_crawlers_and_cut_names_that_pass():
    names = ("GPTBot", "bingbot", "Microsoft URL Control", "OwnBot/1.0")
    rules = maycrawl.server_rules("".join(f"User-agent: {one}\nDisallow: /\n" for one in names), "nginx")
    assert rules.user_agents == ("GPTBot", "OwnBot")
    assert "closes paths to bingbot and Microsoft, which" in rules.notes[-1]


def test_a_policy_that_the_file_does_not_follow_yet_is_a_doubt(cli, file):
    (file.parent / "maycrawl.toml").write_text('[policy]\nblock = ["GPTBot"]\n')
    status, out, err = cli("rules robots.txt --for nginx")
    assert (status, out.startswith("# NOT SURE"), "GPTBot can pass" in err) == (3, True, True)
    cli("fix robots.txt --write")
    assert cli("rules robots.txt --for nginx")[0] == 0
