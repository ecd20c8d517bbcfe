"""The config, the studies, the planner, and the jobs that rules run. Internal."""
