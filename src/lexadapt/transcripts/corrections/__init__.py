"""What `tag` and `select` wrote, read back once people have corrected it."""
