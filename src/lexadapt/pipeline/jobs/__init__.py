"""The work of each rule. A function's arguments are its rule's named inputs, outputs and params.

A job reruns when a module that it imports is edited, so jobs with different imports stay apart.
"""
