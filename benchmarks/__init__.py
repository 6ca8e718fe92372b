"""Measurements for the docs. Each module runs by itself: `python -m benchmarks.solver`."""
