"""Other people's code, written against release 0.1.0. It never changes, as theirs would not."""
