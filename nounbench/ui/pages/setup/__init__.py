"""The pages on which a project is set up and staffed."""
