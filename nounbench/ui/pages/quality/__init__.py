"""The pages on which a curator judges the judgements."""
