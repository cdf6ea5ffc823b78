"""Sentences, words, dependency arcs and phrases."""
