"""The survey: the seven steps of dice that make a country, in plain geometry, with a log of every roll."""
