"""One module per command or family of commands, each with a Typer called `commands`."""
