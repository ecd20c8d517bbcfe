"""Characters and words: what shows, what counts as the same word, and what is kept private."""
