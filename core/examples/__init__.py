"""Simulated data to try logkin on. Nobody in it is real."""
