"""The tuned CPU path: int8 products and fused kernels, compiled by numba."""
