"""What any part may need: errors, limits, checked settings, processes and progress."""
