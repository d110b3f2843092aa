"""Downloads in, marks and pages out. `command` leads each submission along one road.

uploads > students > choice > marking > pages, spreadsheet and summary > out_folder
"""
