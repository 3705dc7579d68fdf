"""Getting a game from outside the program: from a record, by its name, or from a Python file."""
