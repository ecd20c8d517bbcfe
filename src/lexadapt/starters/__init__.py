"""The starters' training data: open treebanks, with the fillers and repairs of speech."""
