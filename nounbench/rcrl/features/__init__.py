"""RCRL's evidence from a corpus: patterns, linking verbs and vectors."""
