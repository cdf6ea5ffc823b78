"""Evidence windows, the network, training, scoring and model folders."""
