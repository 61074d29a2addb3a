"""What is odd about a map that loads."""
