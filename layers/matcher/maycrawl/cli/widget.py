"""`maycrawl widget`"""

from maycrawl import Status

from .._jobs.audit.widget import widget_script
from .terminal import say_file


def widget() -> Status:
    """Print widget.js, for a site that shows its crawler policy without an API."""
    say_file(widget_script().encode())
    return Status.GOOD
