"""Word vectors: training them, keeping them, and inferring those of compounds."""
