"""Our own taggers: encoders, heads, `bilstm` and the transformer."""
