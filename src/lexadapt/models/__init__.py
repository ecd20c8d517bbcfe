"""A trained system as one file: building it, storing it, annotating with it. Internal."""
