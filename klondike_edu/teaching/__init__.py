"""Exercises and their checks, the course folder, and grading."""

import sys

# nbformat loads jsonschema, which does without this optional parser. It takes seconds to load.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
