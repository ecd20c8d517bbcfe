"""The settings, as checked types. The workflow, the command and the API share them. Internal."""
