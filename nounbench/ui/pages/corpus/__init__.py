"""The corpus pages: adding text and vectors, and the concordance."""
