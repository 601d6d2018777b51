"""Draws a maze as other people's programs do. None of this uses our own writers."""

import io
import json

from PIL import Image, ImageDraw

from glowmaze_core.maze import EAST, NORTH, SOUTH, WEST


def lattice(maze, gaps=True):
    """Rows of 1 for wall and 0 for floor. The gaps are above the first room and below the last."""
    rows = [[1] * (2 * maze.width + 1) for _ in range(2 * maze.height + 1)]
    for room in range(maze.rooms):
        x, y = (2 * at + 1 for at in maze.position(room))
        rows[y][x] = 0
        rows[y][x + 1] = int(not maze.has_door(room, EAST))
        rows[y + 1][x] = int(not maze.has_door(room, SOUTH))
    if gaps:
        rows[0][1] = rows[-1][-2] = 0
    return rows


def joined(between, before="", after=""):
    return lambda rows: "".join(before + between.join(row) + after + "\n" for row in rows)


def quoted(rows):
    return [[f"'{cell}'" for cell in row] for row in rows]


def numbered(rows):
    top = ["", *map(str, range(len(rows[0])))]
    return joined(",")([top, *([str(at), *row] for at, row in enumerate(rows))])


LAYOUTS = {
    "plain": joined(""),
    "spaced": joined(" "),
    "spaced, with a space after": joined(" ", "", " "),
    "tabs": joined("\t"),
    "commas": joined(","),
    "commas and spaces": joined(", "),
    "semicolons": joined(";"),
    "bars": joined("|", "|", "|"),
    "numbered": numbered,
    "doubled": lambda rows: joined("")(
        [[c + (row_floor(rows) if c in "SGEFAB" else c) for c in row] for row in rows]
    ),
    "JSON": json.dumps,
    "JSON, indented": lambda rows: json.dumps({"name": "my maze", "grid": rows}, indent=2),
    "JSON strings": lambda rows: json.dumps(["".join(row) for row in rows]),
    "Python strings": lambda rows: "maze = [\n" + joined("", '    "', '",')(rows) + "]\n",
    "Java": lambda rows: "char[][] maze = {\n" + joined(", ", "  {", "},")(quoted(rows)) + "};\n",
}


def row_floor(rows):
    return rows[1][1]


HEADERS = {
    "none": "",
    "size": "{height} {width}\n",
    "size on two lines": "{width}\n{height}\n",
    "title": "Maze number 3\n=============\n\n",
    "comment": "// the maze for week 4\n",
}


def in_lines(rows, post="+", flat="-", upright="|", wide=3, tall=1):
    lines = []
    for y, row in enumerate(rows):
        if y % 2:
            line = "".join(" " * wide if x % 2 else (" ", upright)[c] for x, c in enumerate(row))
        else:
            line = "".join((" ", flat)[c] * wide if x % 2 else post for x, c in enumerate(row))
        lines += [line] * (tall if y % 2 else 1)
    return "\n".join(lines) + "\n"


def in_underscores(rows, wide=1, joins=False):
    """A line a row of rooms. With `joins`, a floor runs on through the posts."""

    def post(below, x):
        return "_" if joins and 0 < x < len(below) - 1 and below[x - 1] and below[x + 1] else " "

    pairs = [([0] * len(rows[0]), rows[0]), *zip(rows[1::2], rows[2::2], strict=True)]
    return "".join(
        "".join(
            " _"[below[x]] * wide if x % 2 else "|" if c else post(below, x)
            for x, c in enumerate(row)
        )
        + "\n"
        for row, below in pairs
    )


def in_boxes(rows, wide=3, tall=1, boxes=" ╵╶└╷│┌├╴┘─┴┐┤┬┼"):
    def at(x, y):
        return 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x]

    def mark(x, y):
        if x % 2:
            return boxes[10 * at(x, y)] * wide
        if y % 2:
            return boxes[5 * at(x, y)]
        return boxes[at(x, y - 1) + 2 * at(x + 1, y) + 4 * at(x, y + 1) + 8 * at(x - 1, y)]

    lines = ("".join(mark(x, y) for x in range(len(rows[0]))) + "\n" for y in range(len(rows)))
    return "".join(line * (tall if y % 2 else 1) for y, line in enumerate(lines))


def in_pixels(rows, wall, hall, margin=0, ink="black", paper="white", marks=()):
    """`marks` has a place in `rows` and a colour for each dot."""

    def edge(at):
        return margin + (at + 1) // 2 * wall + at // 2 * hall

    image = Image.new("RGB", (edge(len(rows[0])) + margin, edge(len(rows)) + margin), paper)
    pen = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        for x in (x for x, is_wall in enumerate(row) if is_wall):
            pen.rectangle((edge(x), edge(y), edge(x + 1) - 1, edge(y + 1) - 1), ink)
    for (x, y), colour in marks:
        inset = hall // 6
        box = edge(x) + inset, edge(y) + inset, edge(x + 1) - 1 - inset, edge(y + 1) - 1 - inset
        pen.ellipse(box, colour)
    return image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def in_hex(maze):
    """A hex digit a room, with the walls N=1, E=2, S=4 and W=8, and then the start and goal."""
    digits = [
        f"{sum(1 << way for way in range(4) if not maze.has_door(room, way)):X}"
        for room in range(maze.rooms)
    ]
    rows = ["".join(digits[at : at + maze.width]) for at in range(0, maze.rooms, maze.width)]
    ends = ["{},{}".format(*maze.position(room)) for room in (maze.start, *maze.goals())]
    return "\n".join([*rows, "", *ends, ""])


def in_pyamaze(maze):
    lines = ["  cell  ,E,W,N,S"]
    for column in range(maze.width):
        for row in range(maze.height):
            room = row * maze.width + column
            doors = (int(bool(maze.has_door(room, way))) for way in (EAST, WEST, NORTH, SOUTH))
            lines.append('"({}, {})",{},{},{},{}'.format(row + 1, column + 1, *doors))
    return "\n".join([*lines, ""])
