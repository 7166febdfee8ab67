"""Process trees: mining them from sessions, and writing them out."""
