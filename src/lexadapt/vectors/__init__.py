"""What is learned from written text, and how a refinement is carried over it. Internal."""
