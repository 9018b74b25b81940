"""What fits on a card, and on a sheet of cards."""
