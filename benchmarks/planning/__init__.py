"""Planning beside its peers: `python -m benchmarks.planning --help`."""
