"""Downloads in, marks and pages out. `command` leads each submission along one road.

uploads > students > choice > marking and answers > results

`results` holds all that is known, with the `leads` and what a person has decided in `review`. From
it alone, `outputs` writes the pages, the spreadsheet and the summary into the `out_folder`.
"""
