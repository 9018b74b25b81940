"""The typed page: what the typesetter makes, and what every exporter walks."""
