"""What every tagger offers, and training and predicting the tag alone."""
