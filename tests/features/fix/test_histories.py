"""Whatever came before, a file is what its own lines and its policy give, and the policy holds."""

import contextlib
import os

import pytest
from hypothesis import HealthCheck, Phase, settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import maycrawl
from maycrawl import FixRefused, InvalidParameter, PolicySection, SitePolicy
from tests.support import plain
from tests.support.cases import exhaustive
from tests.support.catalog import catalog_with
from tests.support.data import real_files

PURPOSES = {"GPTBot": "ai-training", "CCBot": "ai-training", "Bytespider": "ai-training"}
PURPOSES |= {"PerplexityBot": "ai-search", "Googlebot": "search", "bingbot": "search", "Stranger": None}
NEWCOMERS = ["NewBot", "NewerBot"]
PATHS = plain.all_paths(3)

NAME_LINES = [
    f"User-agent: {name}" for name in ("*", "*", "GPTBot", "CCBot", "PerplexityBot", "Googlebot", "NewBot")
]
RULE_LINES = [f"{kind}: {path}" for kind in ("Allow", "Disallow") for path in ("/", "/a", "/a/b", "/b", "")]
"""Without wildcards, for which a section may have no rules that fit. test_scope.py has those."""
OTHER_LINES = ["", "# why", "Crawl-delay: 5", "Content-Signal: search=no", "Sitemap: https://a.test/m.xml"]
LINES = st.sampled_from(NAME_LINES) | st.sampled_from(RULE_LINES) | st.sampled_from(OTHER_LINES)


def some(*choices, least=0):
    return st.lists(st.sampled_from(choices), min_size=least, max_size=2)


BLOCKED = ("ai-training", "ai-training", "ai-search", "GPTBot", "Stranger", "*")
WISHES = {
    "block": some(*BLOCKED),
    "allow": some("CCBot", "GPTBot", "search", "PerplexityBot"),
    "signal": some("ai-train=no", "ai-input=yes"),
    "sitemap": some("https://a.test/m.xml"),
}
PLACES = {"paths": some("/a", "/b", least=1), "except_paths": some("/a/b", "/ba")}
SECTIONS = st.lists(st.builds(PolicySection, block=some(*BLOCKED, least=1), **PLACES), max_size=2)


def closeness(words, name, purposes):
    return 3 if name in words else 2 if purposes[name] in words else 1 if "*" in words else 0


def matches(patterns, path):
    return not plain.allowed([("Disallow", one) for one in patterns], path)


class Site(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.catalog, self.purposes, self.policy = contextlib.ExitStack(), dict(PURPOSES), None

    def teardown(self):
        self.catalog.close()

    @initialize(
        lines=st.lists(LINES, max_size=8),
        end=st.sampled_from(["\n", "\r\n"]),
        mark=st.sampled_from(["", "\ufeff"]),
        last=st.booleans(),
    )
    def start(self, lines, end, mark, last):
        self.own, self.end, self.mark, self.last = (
            ["# robots.txt", "User-agent: *", *lines, "# end"],
            end,
            mark,
            end * last,
        )
        self.text = self.own_text

    @property
    def own_text(self):
        return self.mark + self.end.join(self.own) + self.last

    def run(self, **asked):
        """A wish that contradicts the policy is refused, and changes nothing."""
        with contextlib.suppress(InvalidParameter):
            fixed = maycrawl.fix(self.text, **asked)
            self.text, self.policy = fixed.text, fixed.policy

    @rule(
        wishes=st.fixed_dictionaries(WISHES),
        places=st.fixed_dictionaries({}, optional=PLACES),
        sections=SECTIONS,
    )
    def replace_the_policy(self, wishes, places, sections):
        with contextlib.suppress(InvalidParameter):
            policy = SitePolicy(**wishes, **places, sections=sections)
            self.run(policy=policy)
            assert maycrawl.parse(self.text).policy == policy

    @rule(options=st.fixed_dictionaries({}, optional=WISHES | PLACES))
    def add_options(self, options):
        self.run(**options)

    @rule(place=st.integers(0, 20), line=st.none() | LINES)
    def edit_the_own_lines(self, place, line):
        """In the file itself, as its owner would, wherever no markers enclose them."""
        lines, own, is_marked = self.text.split(self.end), [], False
        for index, text in enumerate(lines):
            is_marked |= text.startswith("# BEGIN")
            own += [] if is_marked else [index]
            is_marked &= not text.startswith("# END")
        number = 2 + place % (len(self.own) - 2)
        if line is not None:
            self.own.insert(number, line)
            lines.insert(own[number], line)
        elif number < len(self.own) - 1:
            del self.own[number], lines[own[number]]
        self.text = self.end.join(lines)
        self.apply_again()

    @precondition(lambda self: NEWCOMERS[-1] not in self.purposes)
    @rule()
    def grow_the_catalog(self):
        name = next(one for one in NEWCOMERS if one not in self.purposes)
        self.catalog.enter_context(catalog_with(name))
        self.purposes[name] = "ai-training"
        self.apply_again()

    def apply_again(self):
        """Until then, a block that gives any crawler something else is called out of date."""
        before, warned = self.text, {one.code: one.message for one in maycrawl.lint(self.text)}
        is_stray = "after a group that is set aside" in warned.get("policy-edited", "")
        self.run(force=is_stray)
        assert is_stray or not warned.keys() & {"policy-edited", "policy-damaged"}
        assert is_stray or "policy-outdated" in warned or not maycrawl.diff(before, self.text)

    @precondition(lambda self: self.policy)
    @rule()
    def remove_the_block(self):
        self.run(remove=True)
        assert self.policy is None

    @invariant()
    def is_one_direct_application(self):
        direct = maycrawl.fix(self.own_text, policy=self.policy).text if self.policy else self.own_text
        assert self.text == direct
        assert not [one for one in maycrawl.lint(self.text) if one.code.startswith("policy-")]

    @precondition(lambda self: self.policy)
    @invariant()
    def the_policy_holds(self):
        policy, googles = self.policy, plain.rules_for(self.own_text, "Googlebot")
        may_reopen = not plain.allowed(googles, "/z")
        sections = [(policy.block, policy.paths, policy.except_paths)]
        sections += [(one.block, one.paths, one.except_paths) for one in policy.sections]
        for name in self.purposes:
            had, has = plain.rules_for(self.own_text, name), plain.rules_for(self.text, name)
            allowing = closeness(policy.allow, name, self.purposes)
            theirs = [one for one in sections if closeness(one[0], name, self.purposes) >= max(allowing, 1)]
            for path in PATHS:
                is_closed = any(
                    matches(paths or ["/"], path) and not matches(spared, path) for _, paths, spared in theirs
                )
                is_open = plain.allowed(had, path) or (allowing > 0 and plain.allowed(googles, path))
                if is_closed or not (allowing and may_reopen):
                    assert plain.allowed(has, path) == (is_open and not is_closed), (name, path)
        usage = plain.rules_for(self.text.replace("User-agent: *", "User-agent: all"), "__usage_ai-training")
        assert "Allow" not in dict(usage)


TestSite = Site.TestCase
TestSite.settings = settings(
    max_examples=int(os.environ.get("HISTORIES", "40")),
    stateful_step_count=12,
    derandomize=True,
    phases=[Phase.generate],  # Shrinking a failure takes minutes.
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

SAVINGS = {
    "as it is": lambda data: data,
    "CRLF": lambda data: b"".join(line + b"\r\n" for line in data.splitlines()),
    "byte-order mark": lambda data: b"\xef\xbb\xbf" + data.removeprefix(b"\xef\xbb\xbf"),
    "no last line end": lambda data: data.rstrip(b"\r\n"),
}


@pytest.mark.parametrize("saving", ["as it is", *exhaustive("CRLF", "byte-order mark", "no last line end")])
def test_on_real_files_a_second_run_changes_nothing_and_remove_restores_every_byte(saving):
    policy, applied, behind_cdn = SitePolicy(block=["ai-training"], allow=["ClaudeBot"]), 0, 0
    for name, data in real_files().items():
        own = SAVINGS[saving](data)
        with contextlib.suppress(FixRefused):
            once = maycrawl.fix(own, policy=policy).data
            assert maycrawl.fix(once).data == once, name
            back = maycrawl.fix(once, remove=True).data
            if b"# END Cloudflare" in own:  # Its lines are not the owner's.
                own, behind_cdn = (
                    own[: own.index(b"# NOTICE")] + own[own.index(b"# generated") :],
                    behind_cdn + 1,
                )
            assert back == own, name
            applied += 1
    assert (applied, behind_cdn) == (390, 1)
