"""Rules that several sheets have in common."""
