"""What a model learns beside the tag: lemmas, features, a parse, sentences. Internal."""
