"""Following a party along its route, at the table."""
