"""Users' transcripts: reading them into turns and words, tagging them, and writing them back."""
