"""The Lambda entry point."""

import gc

from maycrawl_api.service import Service

# A large file makes a million objects and no cycles. At the default threshold, the collector's passes over
# them take up to a fifth of the request's time.
gc.set_threshold(50_000)

handler = Service()
