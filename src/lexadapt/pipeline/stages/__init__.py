"""For each rule, a function from its wildcards to its `Job`. The modules mirror the rule files."""
