"""A model answer to the second lab: three recursive searches."""


def exists(maze):
    """Marks are never removed, so no square is searched twice."""

    def search(square):
        maze.mark(square)
        if maze.is_exit(square):
            return True
        for neighbour in maze.neighbours(square):
            if not maze.is_marked(neighbour) and search(neighbour):
                return True
        return False

    return search(maze.entrance)


def one_solution(maze):
    """The same search. `path` holds the squares of the calls that are in progress."""
    path = []

    def search(square):
        maze.mark(square)
        path.append(square)
        if maze.is_exit(square):
            return True
        for neighbour in maze.neighbours(square):
            if not maze.is_marked(neighbour) and search(neighbour):
                return True
        path.pop()
        return False

    return path if search(maze.entrance) else None


def all_solutions(maze):
    """Only the path is marked, as a square that it has left may lie on another solution."""
    path = []

    def search(square):
        maze.mark(square)
        path.append(square)
        if maze.is_exit(square):
            yield list(path)  # a copy, as the path goes on changing
        else:
            for neighbour in maze.neighbours(square):
                if not maze.is_marked(neighbour):
                    yield from search(neighbour)
        path.pop()
        maze.unmark(square)

    return search(maze.entrance)
