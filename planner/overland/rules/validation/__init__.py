"""Faults in a ruleset that its types cannot show: names that point nowhere, tables that loop."""
