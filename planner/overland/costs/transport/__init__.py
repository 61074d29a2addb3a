"""A trip's ways of travelling: which it has, where each can go, and where the party can change."""
