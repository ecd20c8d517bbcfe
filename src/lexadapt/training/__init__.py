"""Gradient descent for every network: the Lightning loop, seeds and schedules."""
