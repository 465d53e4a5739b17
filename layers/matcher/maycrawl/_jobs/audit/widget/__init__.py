"""The widget's script. `make web` generates it here, for the API and the pip package alike."""

from pathlib import Path


def widget_script() -> str:
    """The JavaScript module that defines the <may-crawl> element."""
    return (Path(__file__).parent / "widget.js").read_text("utf-8")
