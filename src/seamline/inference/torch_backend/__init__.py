"""The networks in PyTorch, for training, for a GPU and for conversion."""
