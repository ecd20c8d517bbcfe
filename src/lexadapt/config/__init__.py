"""The settings as checked types, for the workflow, the command and the API."""
