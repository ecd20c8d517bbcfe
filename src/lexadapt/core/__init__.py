"""What knows no stage: errors, files, archives, words and the training loop. Internal."""
