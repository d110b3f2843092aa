"""The people on the cards. Each is listed from back to front, dressed in the suit's colour."""

from klondike_edu.display.art.shapes import (
    BLACK,
    BLUE,
    GOLD,
    PAPER,
    RED,
    SKIN,
    disc,
    line,
    shape,
)

SUIT = "currentColor"
SILVER = "#dfe3ea"
AUBURN = "#a85428"
GREEN = "#3d8a5f"

# A court figure is the top half of its card, from the waist at y = 0 up.
KING = [
    shape("M-12-47q-5 9-5 19a4 4 0 0 0 6 4h22a4 4 0 0 0 6-4q0-10-5-19z", SILVER),
    shape("M-38 0C-38-16-27-23-12-25H12C27-23 38-16 38 0", SUIT),
    line("M-33-3q1-9 8-14M33-3q-1-9-8-14", GOLD, 1.6, "0 3.2"),
    shape("M-13 0v-22h26V0", BLUE),
    line("M-11-15Q0-2 11-15", GOLD, 2.4, "0 2.8"),
    shape("M-12-26-23-22Q-24-10-19 0h9Q-14-12-8-24M12-26 23-22Q24-10 19 0h-9Q14-12 8-24", PAPER),
    line("M-19-19v2m4 3v2m-3 3v2m3 2v2M19-19v2m-4 3v2m3 3v2m-3 2v2", BLACK, 1.3),
    shape("M-10-47h20v20h-20z", SKIN),
    shape("M-10-37q1 5 5 5H5q4 0 5-5C14-25 6-20 0-13C-6-20-14-25-10-37", SILVER),
    shape("M0-33q-4-2-8 3 5 2 8-1 3 3 8 1-4-5-8-3M-3-25l1 5M3-25l-1 5", PAPER),
    line("M-1.5-28h3", RED, 1.1),
    line("M-7.5-42.5l5-.5M7.5-42.5l-5-.5M0-41l-1.5 6h2.5", BLACK, 0.7),
    line("M-4.6-40v.4M4.6-40v.4", BLACK, 1.9),
    shape("M-11-50c0-13 22-13 22 0", SUIT),
    shape("M-12-47l-4-12 9 6 7-9 7 9 9-6-4 12", GOLD),
    shape("M-13-49.5h26v4h-26z", GOLD),
    line("M-9-47.5H10", RED, 1.9, "0 4.5"),
    shape("M29-14v-15l2.5-6 2.5 6v15M31.5-30v16", SILVER),
    shape("M25-15h13v3h-5v10h-3v-10h-5z", GOLD),
    disc(31.5, -7.5, 3.3, SKIN),
]

QUEEN = [
    shape("M0-51C-19-51-13-37-19-29Q-23-20-12-17H12Q23-20 19-29C13-37 19-51 0-51", AUBURN),
    shape("M-36 0C-38-15-26-21-14-22H14C26-21 38-15 36 0", SUIT),
    shape("M-22-20Q-20-8-13 0H13Q20-8 22-20L12-23H-12z", BLUE),
    line("M-22-20Q-20-8-13 0M22-20Q20-8 13 0M-28-16q-2 7 0 14M28-16q2 7 0 14", GOLD, 1.2),
    shape("M-16-22Q-13-8 0-8T16-22z", PAPER),
    shape("M-3.5-30q1 6-8 7Q-9-13 0-13T11.5-23q-9-1-8-7", SKIN),
    line("M-6-23q6 10 12 0", RED, 1.7, "0 2.2"),
    shape("M0-47Q-3-42-9-41C-10-31-4-26.5 0-26.5S10-31 9-41Q3-42 0-47", SKIN),
    line("M-7-38q2.3 2 4.6 0M7-38q-2.3 2-4.6 0M-1-33.6q1 .7 2 0", BLACK, 0.8),
    line("M-5.6-34h0M5.6-34h0", "#f5b09c", 3.2),
    line("M-1.6-31q1.6 1.2 3.2 0", RED, 1.4),
    shape("M-10-47l-4-9q5 4 7-2 4 4 7-3 3 7 7 3 2 6 7 2l-4 9q-10-4-20 0", GOLD),
    line("M0-53v-1", RED, 2.6),
    line("M-14-56h0m7-2h0m7-3h0m7 3h0m7 2h0", BLUE, 2.6),
    line("M28-4q4-10 3-22", GREEN, 1.3),
    shape("M31-17q0-7 8-7-1 7-8 7", GREEN),
    shape("M31-24q-7-1-6-11l4 3 2-4 2 4 4-3q1 10-6 11", GOLD),
    disc(29, -8, 3, SKIN),
]

JACK = [
    shape("M-11-47q-4 7-4 15a4 4 0 0 0 6 4H9a4 4 0 0 0 6-4q0-8-4-15z", GOLD),
    shape("M-35 0C-38-17-26-22-10-24H10C26-22 38-17 35 0", BLUE),
    line("M-25-18q-4 7-3 16M-31-13q-3 5-2 11M25-18q4 7 3 16", PAPER, 1.2),
    shape("M-18 0l-3-22 11-2h20l11 2-3 22", SUIT),
    line("M-18 0l-3-21M18 0l3-21M-15-15 0-8l15-7", GOLD, 1.6),
    shape("M-5-29-13-23-7-16 0-21 7-16 13-23 5-29", PAPER),
    shape("M-9.5-47h19v11C9-29 4-26 0-26S-9-29-9.5-36z", SKIN),
    line("M-7-41.5q2-1.5 4.5-.5M7-41.5q-2-1.5-4.5-.5M.5-39 2-34H0", BLACK, 0.7),
    line("M-4.2-38.6v.4M4.8-38.6v.4", BLACK, 1.9),
    line("M-2.5-31q3 1.6 5.5-.3", RED, 1),
    shape("M-7-50C-18-49-22-56-21-62C-12-63-7-58-7-50", PAPER),
    shape("M-12-46C-17-58 4-61 15-56Q22-51 12-45", SUIT),
    shape("M-12-49 12-47v4L-12-45z", BLUE),
    disc(-8, -47.5, 2.6, GOLD),
    line("M30-2v-27", AUBURN, 1.8),
    shape("M30-37l2 7-2 2-2-2zM31-25l5-3q4 5 0 10l-5-3zM29-25l-5 2 5 2z", SILVER),
    disc(30, -9, 3.2, SKIN),
]

# The joker is one whole figure: a jester's head above a collar of bells.
JOKER = [
    shape("M-12 12Q-26 14-31 27L-17 24-17 40-6 29 0 45 6 29 17 40 17 24 31 27Q26 14 12 12", SUIT),
    shape("M-8 14Q-18 24-17 40L-6 29-1 16M8 14Q18 24 17 40L6 29 1 16", BLUE),
    shape("M-15-10h30V2C15 14 6 21 0 21S-15 14-15 2z", SKIN),
    shape("M-9-12C-12-30-4-46 12-47C4-38 10-26 9-12", BLUE),
    shape("M-15-7C-18-19-26-22-32-13C-33-38-4-37 0-12C4-37 33-38 32-13C26-22 18-19 15-7", SUIT),
    shape("M-16-10q16-8 32 0v5q-16-8-32 0z", GOLD),
    line("M-10 0q3-4 6 0M10 0q-3-4-6 0M-2 5q2 2 4 0", BLACK, 1.1),
    line("M-10 6h0M10 6h0", "#f5b09c", 5),
    shape("M-8 9q8 3 16 0C5 18-5 18-8 9", RED),
    line("M-5 11.2q5 1.3 10 0", PAPER, 1.5),
    *(disc(x, y, 3, GOLD) for x, y in [(-32, -11), (32, -11), (14, -47), (0, 47)]),
    *(disc(x, y, 2.5, GOLD) for x, y in [(-32, 28), (32, 28), (-17, 42), (17, 42)]),
]

FIGURES = {"J": JACK, "Q": QUEEN, "K": KING, "X": JOKER}
