"""From paths to one table: choosing each file's reader, and joining the files."""
