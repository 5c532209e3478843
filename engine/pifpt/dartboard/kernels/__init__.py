"""The numba kernels of the dartboard."""
