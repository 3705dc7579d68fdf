"""Pickle's own bots."""
