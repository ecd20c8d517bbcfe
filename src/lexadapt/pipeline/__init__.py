"""What the rules of `workflow/rules/` ask, and the jobs that they run. Internal.

`stages/` plans each rule's job from its wildcards, and `jobs/` does the work.
"""
