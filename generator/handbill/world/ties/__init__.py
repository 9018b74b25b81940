"""What joins the places of a world: threads, factions and leads. All of it is the GM's alone."""
