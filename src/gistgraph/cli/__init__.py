"""The gistgraph command."""
