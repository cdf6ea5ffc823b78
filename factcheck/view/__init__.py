"""Checked summaries, drawn for a terminal."""
