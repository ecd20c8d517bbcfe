"""Plug-ins, behind the interface of the built-in systems."""
