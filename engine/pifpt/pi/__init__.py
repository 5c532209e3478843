"""Estimating π with darts and needles: runs, batches and their exact laws (Brglez et al., 2018)."""
