"""Scripts that `make` runs to rebuild the shipped weights. They are not installed."""
