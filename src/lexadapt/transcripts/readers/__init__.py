"""A module for each format. Each `read` yields the turns of a `Source`."""
