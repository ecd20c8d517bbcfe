"""Scores, intervals, tables and figures, all from prediction files. Internal."""
