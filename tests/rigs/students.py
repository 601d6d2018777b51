"""Students' answers to the two labs, right and wrong, as source."""

SETS = """
class Sets:
    def __init__(self, rooms):
        self.parent = list(range(rooms))

    def find(self, room):
        while self.parent[room] != room:
            room = self.parent[room]
        return room

    def union(self, a, b):
        self.parent[self.find(a)] = self.find(b)
"""
UNION_OF_ROOMS = SETS.replace("self.parent[self.find(a)] = self.find(b)", "self.parent[a] = b")

SEARCH = """
def exists(maze):
    return one_solution(maze) is not None

def one_solution(maze):
    path = []
    return path[::-1] if walk(maze, maze.entrance, path) else None

def walk(maze, square, path):
    maze.mark(square)
    if maze.is_exit(square):
        path.append(square)
        return True
    for other in maze.neighbours(square):
        if not maze.is_marked(other) and walk(maze, other, path):
            path.append(square)
            return True
    return False

def all_solutions(maze):
    yield from extend(maze, [maze.entrance])

def extend(maze, path):
    maze.mark(path[-1])
    if maze.is_exit(path[-1]):
        yield path
    else:
        for other in maze.neighbours(path[-1]):
            if not maze.is_marked(other):
                yield from extend(maze, path + [other])
    maze.unmark(path[-1])
"""
