"""The built-in engine: the service's app inside a browser, under Pyodide. `build/` makes its files."""
