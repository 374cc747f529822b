"""Pages for mining compounds and looking after their sentences."""
