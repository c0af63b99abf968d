"""Students' kernels: run in a process of their own, checked and timed by the judge."""
