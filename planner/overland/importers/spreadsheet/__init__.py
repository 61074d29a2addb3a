"""CSV, TSV, xlsx and ods: matrices, hex keys, links and lists."""
