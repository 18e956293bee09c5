"""Topic models and sentence clusterings behind one result type."""
