"""Summaries and runs, presented."""
