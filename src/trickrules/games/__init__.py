"""The built-in games. Each plugs in through an entry point, as any other game does."""
