"""Word vectors: learning them from written text, and reading and showing anyone's."""
