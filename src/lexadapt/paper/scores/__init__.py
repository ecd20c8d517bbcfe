"""Section 5: each word's gold and predicted tag, and the errors that are counted from them."""
