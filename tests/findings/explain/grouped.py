from functools import partial

import core

# Explanations do not need the verdict, which takes most of the time.
cluster = partial(core.cluster, quick=True)
