"""Plain functions that work out a value for a rule, which names one with `derived` or `for_each`.

The first argument is the job's setup or, if the rule has no study, the plan. Any other argument
is the wildcard of that name.
"""
