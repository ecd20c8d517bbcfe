"""The taggers, behind the interface of `base`. Internal."""
