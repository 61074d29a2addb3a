"""Pictures of maps and routes."""
