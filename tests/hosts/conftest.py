# This needs npm's Pyodide and takes minutes, so it runs only when named, as .ci/site does.
collect_ignore = ["test_site.py"]
