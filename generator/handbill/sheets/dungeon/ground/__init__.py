"""The ground plan: plots cut from each level, the ways between them, and each kind of site's own shapes."""
