"""The command line, the JSON API and the page. No rules live here."""
