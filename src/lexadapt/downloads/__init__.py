"""Fetching pinned files and Wikipedia."""
