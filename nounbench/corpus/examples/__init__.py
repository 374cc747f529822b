"""Choosing example sentences for cards."""
