"""A shop, as an example of real code."""
