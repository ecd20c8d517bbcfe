"""Cutting text into words as a corpus does, by rules and by what is learned from it."""
