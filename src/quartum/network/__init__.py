"""The alignment-matrix network: its matrices, filters, designs, decoders and training."""
