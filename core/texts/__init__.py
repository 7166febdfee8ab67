"""Work topics: what commit messages and tasks are about, and where the effort went."""
