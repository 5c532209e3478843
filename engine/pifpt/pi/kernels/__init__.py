"""The numba kernels of the π experiments."""
