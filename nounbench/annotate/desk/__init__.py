"""The annotator's desk: dealing cards, and storing their answers."""
