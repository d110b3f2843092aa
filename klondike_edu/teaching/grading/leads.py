"""Finds answers that are unusually alike, as leads for a person to look at.

Names, comments and spacing are dropped, and what is left is cut into short stretches. A stretch is
evidence in so far as the rest of the class doesn't have it.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Name, String, Text

from klondike_edu.teaching.grading.results import Lead, Results

STRETCH = 12  # Characters, where a name counts as one.
ALIKE = 0.8  # The share of its stretches that each of two answers must have in the other.
EVIDENCE = 250  # A stretch weighs from nearly 0, if everyone has it, up to RARE.
RARE = 3
FEW = 8  # Only answers that share a stretch with this few are compared, so the cost stays linear.
LONG = 200  # So many stretches, or so many letters with the names left in, don't match by chance.
SOLUTION = ""  # Takes part like a student, under this page.

Prints = frozenset[str]


def find_leads(
    results: Results, stubs: Mapping[str, str], solutions: Mapping[str, str]
) -> list[Lead]:
    leads = []
    for name in results.exercises:
        codes = {g.page: g.answers[name].code for g in results.in_order() if name in g.answers}
        codes[SOLUTION] = solutions.get(name, "")
        given = _prints(stub := stubs.get(name, ""))
        prints = {page: own for page, code in codes.items() if (own := _prints(code) - given)}
        groups = list(_groups(prints))
        copies = {page for group in groups if SOLUTION in group for page in group}
        # However many have done it, these are copies too.
        copies |= {page for page, code in codes.items() if "### BEGIN SOLUTION" in code}
        if len(solution := prints.get(SOLUTION, Prints())) >= LONG:
            copies |= {page for page, own in prints.items() if _are_alike(own, solution)}
        if len(letters := _letters(codes[SOLUTION])) - len(_letters(stub)) >= LONG:
            copies |= {page for page, code in codes.items() if _letters(code) == letters}
        if pages := sorted(copies - {SOLUTION}):
            leads.append(Lead(name, pages, like_solution=True))
        leads += [Lead(name, sorted(group)) for group in groups if not group <= copies]
    return leads


def all_leads(results: Results) -> list[tuple[str, str, list[str]]]:
    """What each is about, the students' names, and their pages."""
    found = [
        (f"{lead.exercise}, {'as the solution' if lead.like_solution else 'alike'}", lead.pages)
        for lead in results.leads
    ]
    found += [(f"The same id, {given}", pages) for given, pages in repeated_ids(results).items()]
    names = {page: str(grade.student) for page, grade in results.grades.items()}
    return [(what, "; ".join(filter(None, map(names.get, who))), who) for what, who in found]


def repeated_ids(results: Results) -> dict[str, list[str]]:
    """Each id that more than one student gave in a personal exercise, with their pages."""
    pages: dict[str, list[str]] = {}
    for grade in results.in_order():
        for given in {answer.student_id for answer in grade.answers.values()} - {""}:
            pages.setdefault(given, []).append(grade.page)
    return {given: found for given, found in pages.items() if len(found) > 1}


def _groups(prints: Mapping[str, Prints]) -> Iterator[set[str]]:
    holders = Counter(stretch for own in prints.values() for stretch in own)
    # The 10 stands for the students that a small class lacks, who would have written otherwise.
    weights = {s: min(math.log((len(prints) + 10) / count), RARE) for s, count in holders.items()}
    authors: dict[Prints, set[str]] = {}
    for page, own in prints.items():
        authors.setdefault(own, set()).add(page)
    versions: dict[str, list[Prints]] = {}
    for own in authors:
        for stretch in own:
            versions.setdefault(stretch, []).append(own)
    pairs = {pair for few in versions.values() if len(few) <= FEW for pair in combinations(few, 2)}

    groups: list[set[str]] = []
    for one, other in [*((own, own) for own in authors), *pairs]:
        shared, group = one & other, authors[one] | authors[other]
        is_alike = len(group) > 1 and _are_alike(one, other)
        if is_alike and sum(map(weights.__getitem__, shared)) >= EVIDENCE:
            joined = group.union(*(earlier for earlier in groups if earlier & group))
            groups = [*(earlier for earlier in groups if not earlier & group), joined]
    yield from sorted(groups, key=min)


def _are_alike(one: Prints, other: Prints) -> bool:
    return len(one & other) >= ALIKE * max(len(one), len(other))


@cache
def _prints(code: str) -> Prints:
    bare = ""
    for kind, text in PythonLexer().get_tokens(code):
        if kind in (Name, Name.Function, Name.Class):
            bare += "N"
        elif kind in String:
            bare += text if text in ("'", '"') else "S"
        elif kind not in Text and kind not in Comment:
            bare += text
    return Prints(bare[start : start + STRETCH] for start in range(len(bare) - STRETCH + 1))


def _letters(code: str) -> str:
    return re.sub(r"#.*|\s", "", code)
