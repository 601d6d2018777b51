"""`make bench`: each target, measured beside its baseline in the same run."""
