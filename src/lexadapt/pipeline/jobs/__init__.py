"""What each step runs: it reads the folders of other steps, and fills its own. Internal."""
