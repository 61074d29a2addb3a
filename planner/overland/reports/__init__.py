"""What a GM reads or looks at: tables, sheets and pictures."""
