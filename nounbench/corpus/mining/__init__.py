"""Finding candidate compounds, in a corpus or in lists of names."""
