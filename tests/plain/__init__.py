"""Games that are written on plain `Rules`, without `TrickGame`."""
