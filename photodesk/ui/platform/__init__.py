"""This package deals with the desktop: a single instance, other programs, settings, signals and crashes."""
