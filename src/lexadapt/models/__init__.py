"""A model with all its layers: training it, and storing it as one file."""
