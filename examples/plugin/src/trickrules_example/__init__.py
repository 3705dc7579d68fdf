"""Oh Hell and Hearts: two games that plug into trickrules through its public names alone."""
