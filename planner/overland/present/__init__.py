"""What a GM reads or looks at."""
