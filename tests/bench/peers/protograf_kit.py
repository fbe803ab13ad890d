#!/usr/bin/env python3
"""Benchmark kit drawn with protograf 0.6.0 (needs Python 3.13+).

usage: protograf_kit.py COLS ROWS COUNTERS OUT.pdf

Page 1: one numbered map of COLS x ROWS 19 mm (across flats) hexes, five terrain
fills, a hexside river and a centre-to-centre road, on a page cut to fit.
Then: COUNTERS double-sided 5/8 inch counters on A4, 11 x 16 a sheet, front and
back pages alternating. protograf takes one paper size per Create(), so the two
parts are drawn apart and joined with PyMuPDF (which protograf itself uses).
Set KIT_TIMES=1 to have the time of each phase on stderr.
"""
import math
import os
import sys
import tempfile
import time

T0 = time.perf_counter()
if len(sys.argv) != 5:
    sys.exit(__doc__)
COLS, ROWS, COUNTERS = (int(a) for a in sys.argv[1:4])
OUT = os.path.abspath(sys.argv[4])
del sys.argv[1:]  # Create() parses the command line itself

import protograf as pg
import pymupdf

HEX = 1.9  # cm across flats
CTR = 2.54 * 5 / 8
TERRAIN = ["#f3eed5", "#8fbc7a", "#c9a66b", "#a9d3c8", "#c4c4c4"]
SIDES = [("#9db7e0", "#d3dff2"), ("#e0a39d", "#f2d6d3")]


def lap(what):
    global T0
    now = time.perf_counter()
    if os.environ.get("KIT_TIMES"):
        print(f"{what}: {now - T0:.2f} s", file=sys.stderr)
    T0 = now


def terrain(col, row):
    roll = ((col // 2) * 7 + (row // 2) * 13 + col * row // 5) % 9
    return TERRAIN[roll if roll < 5 else 0]


def draw_map(folder):
    side = HEX / math.sqrt(3)
    pg.Create(filename="map.pdf", margin=1,
              paper_width=side * (1.5 * COLS + 0.5) + 2,
              paper_height=HEX * (ROWS + 0.5) + 2)
    # Each hex is drawn once, with its own fill; painting over a Hexagons()
    # grid with Locations() would draw most hexes twice.
    cell = {}
    for col in range(COLS):
        for row in range(ROWS):
            cx = side * (1 + 1.5 * col)
            cy = HEX * (row + 0.5 + 0.5 * (col % 2))
            cell[col, row] = (cx, cy)
            pg.Hexagon(cx=cx, cy=cy, height=HEX, fill=terrain(col, row),
                       stroke="#666666", stroke_width=0.4,
                       label=f"{col + 1:02}{row + 1:02}", label_size=6,
                       label_my=-0.7, label_stroke="black")
    river = []
    for row in range(ROWS):
        cx, cy = cell[COLS // 2, row]
        river += [(cx + side / 2, cy - HEX / 2), (cx + side, cy)]
    pg.Polyline(points=river, stroke="#2b6fc2", stroke_width=3, fill=None)
    road = [cell[col, ROWS // 2] for col in range(COLS)]
    pg.Polyline(points=road, stroke="#7a4a1e", stroke_width=2, fill=None)
    pg.Save(directory=folder)


def draw_counters(folder):
    pg.Create(filename="counters.pdf", paper="A4", margin=1.7, globals_reset=True)
    rows = [["NAME", "FRONT", "BACK"]]
    for n in range(COUNTERS):
        strength, move = 2 + n % 7, 3 + n % 4
        rows.append([f"{n + 1} Div", f"{strength}-{move}", f"{strength // 2}-{move}"])
    pg.Data(data_list=rows)
    pg.CounterSheet(counters=COUNTERS, width=CTR, height=CTR, grid_marks=True)
    ink = {"stroke": "black", "stroke_width": 0.6}
    left, top, w, h = CTR / 2 - 0.36, 0.48, 0.72, 0.48
    symbol = [pg.rectangle(x=left, y=top, width=w, height=h, fill="white", **ink),
              pg.line(x=left, y=top, x1=left + w, y1=top + h, **ink),
              pg.line(x=left, y=top + h, x1=left + w, y1=top, **ink)]
    half = (COUNTERS + 1) // 2
    for (first, last), tints in zip([(1, half), (half + 1, COUNTERS)], SIDES):
        if first > last:
            continue
        for put, tint, column in zip((pg.Counter, pg.CounterBack), tints, ("FRONT", "BACK")):
            put(f"{first}-{last}",
                pg.rectangle(x=0, y=0, width=CTR, height=CTR, fill=tint, stroke_width=0.2),
                *symbol,
                pg.text(text=pg.T("{{ NAME }}"), x=CTR / 2, y=0.36, font_size=6),
                pg.text(text=pg.T(f"{{{{ {column} }}}}"), x=CTR / 2, y=1.42, font_size=11))
    pg.Save(directory=folder)


lap("import")
with tempfile.TemporaryDirectory() as tmp:
    draw_map(tmp)
    lap("map")
    draw_counters(tmp)
    lap("counters")
    kit = pymupdf.open(os.path.join(tmp, "map.pdf"))
    kit.insert_pdf(pymupdf.open(os.path.join(tmp, "counters.pdf")))
    kit.save(OUT, garbage=1, deflate=True)
    lap("join")
