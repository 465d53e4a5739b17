"""A slow and obvious matcher, and small random files, for the property tests. It shares no code."""

import itertools
import re
from functools import cache


@cache
def _regex(pattern):
    body = ".*".join(map(re.escape, pattern.removesuffix("$").split("*")))
    return re.compile(body + (r"\Z" if pattern.endswith("$") else ""))


def winner(rules, path, dialect="rfc9309"):
    """The index of the deciding rule among (kind, pattern) pairs, or None."""
    matches = []
    for index, (kind, pattern) in enumerate(rules):
        folder, slash, last = pattern.rpartition("/")
        is_index_page = dialect == "google" and kind == "Allow" and slash and last.startswith("index.htm")
        if is_index_page and not _regex(pattern).match(path):
            pattern = folder + "/$"
        if pattern and _regex(pattern).match(path):
            matches.append((len(pattern), kind == "Allow", -index))
    return -max(matches)[2] if matches else None


def allowed(rules, path, dialect="rfc9309"):
    index = winner(rules, path, dialect)
    return index is None or rules[index][0] == "Allow"


def random_rules(rng, most=4, longest=3, index_pages=False):
    rules = []
    for _ in range(rng.randint(0, most)):
        pattern = rng.choice("///*") + "".join(rng.choices("aab/*", k=rng.randint(0, longest)))
        kind = rng.choice(["Allow", "Disallow", "Disallow"])
        if index_pages and rng.random() < 0.25:
            kind, pattern = "Allow", pattern[:2].rstrip("/") + "/index.html"
        rules.append((kind, pattern + "$" * (rng.random() < 0.25)))
    return rules


def group(names, rules):
    lines = [f"User-agent: {name}" for name in names]
    return "\n".join(lines + ([f"{kind}: {pattern}" for kind, pattern in rules] or ["Disallow:"])) + "\n"


@cache
def all_paths(longest, index_pages=False):
    """`z` is in no rule. An index page counts as one letter."""
    letters = [*"ab/z", *["/index.html"] * index_pages]
    tails = ("".join(word) for size in range(longest + 1) for word in itertools.product(letters, repeat=size))
    paths = ["/" + tail for tail in tails]
    return paths + [path[1:] for path in paths if path.startswith("//index")]


def signals(text, name):
    """Every Content-Signal member in the groups that have this lower-case name."""
    groups, has_rule = [(set(), set())], False
    for line in re.split(r"[\r\n]", text):
        key, _, value = (part.strip().lower() for part in line.partition("#")[0].partition(":"))
        if key == "user-agent":
            if has_rule:
                groups.append((set(), set()))
            groups[-1][0].add(re.split(r"[ /]", value)[0])
            has_rule = False
        elif key == "content-signal" and groups[-1][0]:
            groups[-1][1].update(member.strip() for member in value.split(","))
        has_rule |= key in ("allow", "disallow")
    return set().union(*(members for names, members in groups if name in names))


def rules_for(text, name):
    """The (kind, pattern) pairs that the standard gives a crawler, in a file with plainly written names."""
    groups, has_rule = [([], [])], False
    for line in text.splitlines():
        key, colon, value = (part.strip(" ") for part in line.partition("#")[0].partition(":"))
        if key == "User-agent" and colon:
            if has_rule:
                groups.append(([], []))
            groups[-1][0].append(value)
            has_rule = False
        elif key in ("Allow", "Disallow") and colon:
            groups[-1][1].append((key, value))
            has_rule = True
    chosen = name if any(name in names for names, _ in groups) else "*"
    return [rule for names, rules in groups if chosen in names for rule in rules]
