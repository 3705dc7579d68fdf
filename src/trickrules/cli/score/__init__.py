"""`trickrules score`: a score sheet for people who play with a real pack."""
