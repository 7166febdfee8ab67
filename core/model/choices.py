"""The names of the distances and methods, for `--help` to list without loading NumPy.

A test keeps them equal to the registries.
"""

DISTANCE_NAMES = {
    "people": "ways, habits, l1, correlation, cophenetic, cophenetic-scaled, cophenetic-plain, "
    "profile, ged, together",
    "modules": "learned, correlation, l1",
    "texts": "purpose, lsa, jaccard",
}
METHOD_NAMES = "auto, spectral, ward, average, complete, kmedoids, alternating, dbscan, hdbscan"
