"""Write the page, /docs and the widget as static files: static_site.py FOLDER [API]

Without an API's address they come with Pyodide and the library, which then runs in the browser.
"""

import hashlib
import io
import json
import re
import shutil
import sys
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import unquote_to_bytes

from build import ROOT
from maycrawl_api.http import assets, openapi

Files = dict[str, bytes]

_PYODIDE = ROOT / "node_modules/pyodide"
_DATA = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_PACKAGES = ("idna", "lazy_loader")
"""All that the library imports while it fetches nothing."""
_NOT_IN_A_BROWSER = {"__pycache__", "cli", "integrations", "logs", "widget"}
_API = re.compile(
    r"(https://[a-z0-9.-]+|http://(localhost|127\.0\.0\.1))(:[0-9]+)?(/[\w.~$-]+)*/?", re.I | re.A
)
_OUR_FOLDER = re.compile(r"maycrawl-[0-9a-f]{12}")
_ICON = re.compile(r'"data:image/svg\+xml,([^"]*)"')
_RETENTION = "A fetched file is reused for a while, and AWS deletes the expired copy some days later."
_NOTICE = """The files named pyodide* and python_stdlib.zip are Pyodide {version}, with two files renamed.
It is under the Mozilla Public License 2.0, and its source is at https://github.com/pyodide/pyodide.
It holds CPython, under the Python Software Foundation License: https://docs.python.org/3/license.html
library.zip holds maycrawl, and idna and lazy_loader with their licences.
"""


def _library_files() -> Iterator[tuple[str, Path]]:
    source = ROOT / "layers/matcher"
    for path in source.glob("maycrawl/**/*.*"):
        yield path.relative_to(source).as_posix(), path
    for name in _PACKAGES:
        for file in distribution(name).files or ():
            if file.parts[0] == name or "LICENSE" in file.name:
                yield file.as_posix(), Path(file.locate())


def _library() -> bytes:
    """The same bytes on every run."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, path in sorted(_library_files()):
            if _NOT_IN_A_BROWSER.isdisjoint(name.split("/")):
                archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _script(text: str, api: str | None, sizes: dict[str, int] | None = None) -> bytes:
    return f"import.meta.hosting = {json.dumps({'api': api, 'sizes': sizes or {}})};\n{text}".encode()


def _python() -> Files:
    """Scripts end in .js, because many hosts do not know .mjs, and a browser then refuses the module."""
    data = {name: (_PYODIDE / name).read_bytes() for name in _DATA} | {"library.zip": _library()}
    worker = (ROOT / "functions/api/web/worker/worker.js").read_text(encoding="utf-8")
    return data | {
        "worker.js": _script(worker, None, {name: len(content) for name, content in data.items()}),
        "pyodide.js": (_PYODIDE / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (_PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "NOTICE.txt": _NOTICE.format_map(json.loads((_PYODIDE / "package.json").read_bytes())).encode(),
    }


def _page(name: str, folder: str, api: str | None) -> bytes:
    """It has nothing inline, so a host may add a policy of its own without knowing any hash."""
    api_origin = "/".join((api or "").split("/")[:3])
    policy = (
        f"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        f"connect-src 'self' {api_origin}; base-uri 'none'; form-action 'none'"
    )
    text = assets.markup(
        name,
        f'<meta http-equiv="Content-Security-Policy" content="{policy}" />\n'
        f'<link rel="stylesheet" href="{folder}/{name}.css" />',
        f'<script type="module" src="{folder}/{name}.js"></script>',
        _RETENTION if api else "",
    )
    # Not every host gives a folder's index.html for the folder.
    return _ICON.sub(f'"{folder}/icon.svg"', text).replace('href="docs', 'href="docs/index.html').encode()


def site_files(api: str | None) -> Files:
    """The parts stand in a folder named after their contents, so that no cache can mix two builds."""
    parts = {} if api else _python()
    for name in ("page", "docs"):
        parts[f"{name}.js"] = _script(assets.bundle(f"{name}.js"), api)
        parts[f"{name}.css"] = assets.bundle(f"{name}.css").encode()
    [icon] = _ICON.findall(assets.bundle("page.html"))
    parts["icon.svg"] = unquote_to_bytes(icon)
    folder = f"maycrawl-{hashlib.sha256(b''.join(parts.values())).hexdigest()[:12]}"
    document = openapi.document() | {"servers": [{"url": api or "http://127.0.0.1:8000"}]}
    return {f"{folder}/{name}": content for name, content in parts.items()} | {
        "index.html": _page("page", folder, api),
        "docs/index.html": _page("docs", f"../{folder}", api),
        "widget.js": _script(assets.widget().text, api),
        "openapi.json": json.dumps(document, indent=1).encode(),
    }


def write(files: Files, folder: Path) -> None:
    """An earlier build's parts go. Other files, such as a CNAME or a robots.txt, stay."""
    for old in folder.glob("maycrawl-*/"):
        if _OUR_FOLDER.fullmatch(old.name):
            shutil.rmtree(old)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def main(folder: str, api: str = "") -> None:
    if (api := api.strip()) and not _API.fullmatch(api):
        sys.exit(f"API must be the stack's ApiUrl, as in API=https://api.example.com, and not {api!r}.")
    files = site_files(api.removesuffix("/") or None)
    write(files, Path(folder))
    works = f"Its checks go to {api}." if api else "It needs no API."
    print(
        f"Wrote {sum(map(len, files.values())) / 1e6:.1f} MB to {folder}/, for any static host. {works}\n"
        f"To try it at http://127.0.0.1:8080, run: python3 -m http.server 8080 --bind 127.0.0.1 -d {folder}"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
