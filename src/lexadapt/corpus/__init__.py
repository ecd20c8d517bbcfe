"""The annotated sentence, and the formats of tagged corpora."""
