"""Whether a file is meant as a robots.txt at all."""

import re
from typing import Literal, NamedTuple

from .._base.octets import is_utf16, is_web_page

Kind = Literal["robots", "web-page", "utf-16", "rich-text", "other"]
WRONG_KINDS: dict[Kind, str] = {
    "web-page": "a web page, not a robots.txt",
    "utf-16": "UTF-16, which crawlers cannot read",
    "rich-text": "rich text (RTF), whose markup crawlers read as part of the rules",
    "other": "no robots.txt: none of its lines is a directive",
}

FRONT_MATTER = re.compile(r"\n---[ \t]*+(?:\n(?!---)[^\n]*+){0,30}\n---[ \t]*+(?![^\n])")
"""What Jekyll and its like put at the start of a source file."""

_WORKING_LINE = re.compile(
    r"\n[ \t]*+(?:(user-agent)|((?:dis)?allow)|sitemap|crawl-delay)[ \t]*+:[^\n]*+", re.IGNORECASE
)
_DIRECTIVE_OR_TYPO = re.compile(
    r"\n[^\nA-Za-z#]*+(?:[a-z]{0,5}(?:agent|allow)|user|dis+a|site.?map|crawl.?del|content-[su]|licen[sc]e|host|no[aif]|"
    r"clean-|request-|visit-|acap-)[^\n:./#]{0,14}(?::|[ \t][/*]|(?<=agent)[ \t])",
    re.IGNORECASE,
)
_CONTENT = re.compile(r"\n[ \t\x80-\xff]*+[^\s#]", re.ASCII)


TEMPLATE_TAG = re.compile(
    r"\{%|<%|<\?(?:php|=)|\{\{[-.$ #/]|(?<=[\n \t:])(?:\{\{|\$\{)|\n[ \t]*+@(?:if|foreach)\b"
)
"""Of Liquid, Jinja, ERB, PHP, Hugo, Handlebars and Blade. Served files do block paths such as /{{id}}."""
_OTHER_TAG = (
    r"\n[ \t]*+(?:<#[a-z]|<!--#[a-z]|#if[ \t]*+\([ \t!]*+\$|@(?:page|model)\b|(?:dis)?allow:[ \t]*+[$@][a-z])"
)
"""Of FreeMarker, server-side includes, Velocity and Razor, and a variable in the place of a path."""
_TEMPLATED_LINE = re.compile(
    rf"(?=\n(?![ \t]*+sitemap[ \t]*+:))(?:\n[^\n#]*?|)(?:{TEMPLATE_TAG.pattern})|{_OTHER_TAG}", re.IGNORECASE
)


_CODE_LINE = re.compile(
    r"\A\n#!/|\n[ \t]*+(?:export[ \t]++(?:default|const|async|function)\b|module\.exports\b|"
    r"import[ \t]++(?:type\b|[{*(\"']|[\w.]++(?:[ \t]++from\b|;?[ \t]*+(?![^\n])))|"
    r"from[ \t]++[\w.]++[ \t]++import\b|"
    r"(?:const|let|var)[ \t]++\w++[ \t]*+[=:]|(?:async[ \t]++)?(?:def|function|func)[ \t]++\w++[ \t]*+\(|"
    r"class[ \t]++\w++[ \t]*+[(:<{]|(?:app|router)\.get\(|Route::|"
    r"apiVersion:|robots\.txt:[ \t]*+\||return[ \t]++200\b|"
    r"(?:echo|printf|cat)[ \t]++[\"'<>])",
    re.ASCII,
)
"""Of JavaScript, TypeScript, Python, Ruby, PHP, Go and the shell, and of settings for Kubernetes or nginx."""


class Template(NamedTuple):
    """The sign that a file is the source from which a robots.txt is built."""

    line: int
    is_program: bool

    def __str__(self) -> str:
        if self.is_program:
            return f"a program that builds a robots.txt, with code on line {self.line}"
        return f"a template, with a tag on line {self.line}"


def template_in(octets: str, kind: Kind) -> Template | None:
    """A tag on a Sitemap line cannot change the rules, so it does not count."""
    matter = FRONT_MATTER.match(octets)
    code = _CODE_LINE.search(octets) if kind in ("robots", "other") else None
    # Shopify's template has no directive of its own.
    has_rules = kind == "robots" or (kind == "other" and "robots.default_groups" in octets)
    tag = _TEMPLATED_LINE.search(octets, matter.end() if matter else 0) if has_rules else None
    found = code or tag
    return found and Template(octets.count("\n", 0, found.end()), is_program=found is code)


def kind_of(data: bytes, octets: str) -> Kind:
    if is_utf16(data):
        return "utf-16"
    if octets.lstrip("\n\t ").startswith("{\\rtf"):
        return "rich-text"
    if is_web_page(data):
        return "robots" if _is_mostly_rules(octets) else "web-page"
    start = matter.end() if (matter := FRONT_MATTER.match(octets)) else 0
    return "other" if _CONTENT.search(octets, start) and not _DIRECTIVE_OR_TYPO.search(octets) else "robots"


def _is_mostly_rules(octets: str) -> bool:
    """A template may wrap a working file in some HTML. An article that quotes a few rules is far longer."""
    lines = list(_WORKING_LINE.finditer(octets))
    has_group = any(line[1] for line in lines) and any(line[2] for line in lines)
    return has_group and 10 * sum(len(line[0]) for line in lines) >= len(octets)
