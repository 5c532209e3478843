"""The experiments of the π paper, recomputed and set beside what it prints."""
