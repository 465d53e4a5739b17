"""The comment `# maycrawl: ignore CODE`, which silences that code on its own line."""

import re

from .._core.document import Document
from .._core.section import numbered

_COMMENT = re.compile(r"#[ \t]*+maycrawl[ \t]*+:[ \t]*+ignore\b[ \t:=]*+([^\n#]*)", re.IGNORECASE)
_CODES = re.compile(r"[\w-]+(?:[ \t]*,[ \t]*[\w-]+|[ \t]+\w+-[\w-]+)*", re.ASCII)
"""Other words after the codes are the writer's reason."""


def silenced(document: Document) -> dict[int, list[str]]:
    """The codes by line. An empty one stands for a comment that names none."""
    return {
        line: re.split(r"[ \t,]+", codes[0].lower() if (codes := _CODES.match(found[1])) else "")
        for line, found in numbered(_COMMENT, document.octets, 0)
    }
