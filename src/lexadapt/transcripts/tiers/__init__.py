"""ELAN and Praat files, as tiers of annotations: opening them, and adding ours."""
