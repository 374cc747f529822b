"""Pages for the model and its evaluation."""
