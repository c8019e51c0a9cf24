"""Anybody's readings under several losses: the fits in words and pictures, for the explorer and `lossquiz solve`."""
