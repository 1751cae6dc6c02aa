"""Trainable solvers and the layers that they share."""
