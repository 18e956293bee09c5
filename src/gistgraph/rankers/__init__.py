"""Methods that score sentences."""
