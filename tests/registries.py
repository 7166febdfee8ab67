from core.kinds.registry import KINDS

DISTANCES = {key: [distance.key for distance in kind.distances] for key, kind in KINDS.items()}
"""By kind of data, the names of its distances."""
ALL_DISTANCES = {key for keys in DISTANCES.values() for key in keys}
