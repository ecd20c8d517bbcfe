"""The command `evaluate`: a model's or any tool's annotation against the gold."""
