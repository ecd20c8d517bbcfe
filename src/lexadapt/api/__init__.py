"""What `lexadapt` exports, and the work that the commands share with it. See docs/api.md."""
