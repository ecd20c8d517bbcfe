"""Tagged turns as people want them back: a module for each format. Internal."""
