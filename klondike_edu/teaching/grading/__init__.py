"""Downloads in, marks and pages out. `command` leads each submission along one road.

uploads > students > intake > choice > marking > results

`results` holds all that is known, with the `decisions` that a person has made in the `review`.
From it alone, `outputs` writes the pages, the spreadsheet and the summary, and `roster` the marks.
"""
