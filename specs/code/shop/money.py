"""Money is counted in cents."""

EURO = 100
