"""Corpora: ingest in shards, the index, search, word vectors, mining and the choice of examples."""
