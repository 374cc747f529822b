"""A pretrained encoder's evidence, for `rcrl-plus`."""
