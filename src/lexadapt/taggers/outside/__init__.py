"""Plug-ins, behind the interface of our own systems."""
