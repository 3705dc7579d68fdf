"""Oh Hell: a game that plugs into trickrules through its public names alone."""
