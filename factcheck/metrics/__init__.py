"""Evaluation against gold labels."""
