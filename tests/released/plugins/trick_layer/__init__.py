"""Other people's games and words, written against release 0.2.0. They never change either."""
