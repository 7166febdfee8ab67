"""Tables of texts: commit messages, task titles, or one text per line."""
