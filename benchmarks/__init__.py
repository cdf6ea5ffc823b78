"""Measurements that `make` runs. They are not installed."""
