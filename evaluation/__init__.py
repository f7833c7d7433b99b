"""Game records, matches, statistics and the benchmark suite."""
