"""What the bots and the analysis share: a quick position, play-outs, and an exact solver."""
