"""Pages for rounds, for knowing when to stop, and for simulations."""
