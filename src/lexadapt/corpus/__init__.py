"""Tagged speech: readers, partitions, W1-W4 and the choice of what to annotate. Internal."""
