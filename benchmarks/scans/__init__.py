"""Accuracy on public scans and CAD parts. `__main__` lists the checks."""
