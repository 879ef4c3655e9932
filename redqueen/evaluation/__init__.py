"""Running a suite as a benchmark."""
