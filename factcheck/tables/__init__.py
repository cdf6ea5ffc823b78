"""Data sources as facts."""
