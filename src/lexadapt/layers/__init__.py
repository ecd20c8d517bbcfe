"""What a model gives beside the tag: a class for each kind of layer, and annotating with them."""
