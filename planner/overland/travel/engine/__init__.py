"""The engine itself, in the Python that numba compiles. It knows arrays, and no rule or map."""
