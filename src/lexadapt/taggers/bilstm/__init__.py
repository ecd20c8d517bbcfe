"""Our own tagger: a bidirectional LSTM, pretrained on the written text."""
