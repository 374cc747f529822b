"""Who annotates: their links, what they read first, and the stages of joining."""
