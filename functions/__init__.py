"""One thin module per Lambda."""

import gc

# Importing makes many objects and frees few. At Python's default threshold the collector looks
# through them again and again, which is about a tenth of a cold start.
gc.set_threshold(50_000)
