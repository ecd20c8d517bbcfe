"""Files: reading users' files, writing ours whole or not at all, and our archives."""
