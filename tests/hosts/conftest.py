# These need other software and take minutes, so each runs only when named, as .ci does.
collect_ignore_glob = ["test_*.py"]
