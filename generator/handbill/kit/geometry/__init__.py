"""Plane geometry that knows nothing of games or paper."""

Point = tuple[float, float]
