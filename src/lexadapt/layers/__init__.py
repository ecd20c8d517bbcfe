"""What a model learns beside the tag: a module for each kind of layer. Internal."""
