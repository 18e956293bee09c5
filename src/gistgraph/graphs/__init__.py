"""Graphs over a cluster's sentences, topics and concepts."""
