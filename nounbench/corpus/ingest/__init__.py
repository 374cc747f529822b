"""From users' text files to a corpus's sentence file."""
