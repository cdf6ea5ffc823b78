"""Training labels and synthetic examples."""
