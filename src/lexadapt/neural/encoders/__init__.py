"""Frozen encoders: from tokens to a row of numbers for each."""
