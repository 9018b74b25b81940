"""One module for each stored format's step to the next. Nothing else knows what an old format was like."""
