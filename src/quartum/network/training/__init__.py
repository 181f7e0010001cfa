"""Training a network with PyTorch. Nothing that solves equations imports this."""
