"""Untagged speech as people have it: a module for each format, and `reader` to choose."""
