"""Which crawlers a robots.txt really lets in, the line that decides, and safe edits."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
