"""A user's files to documents."""
