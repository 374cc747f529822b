"""Pages for files in and out, and for the compounds that they bring."""
