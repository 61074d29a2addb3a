"""Rules and graph together: a request resolved into edge classes and integer cost tables."""
