"""What the rules of `workflow/rules/` are written with, and the jobs that they run. Internal.

`wiring/` has the helpers, such as `shared` and `setting`. `lookups/` has plain functions that work
out a value for a rule, such as the rows of a table. `jobs/` does the work.
"""
