"""A job for each system. It says which files and settings that system is trained with."""
