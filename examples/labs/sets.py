"""A model answer to the first lab: disjoint sets, with union by size and path compression."""


class Sets:
    """Each set is a tree of rooms, and the root of the tree is the set's name."""

    def __init__(self, rooms):
        self.parent = list(range(rooms))  # a root is its own parent
        self.size = [1] * rooms  # only a root's entry is kept up to date

    def find(self, room):
        root = room
        while self.parent[root] != root:
            root = self.parent[root]
        while room != root:  # path compression: every room on the way now points at the root
            above = self.parent[room]
            self.parent[room] = root
            room = above
        return root

    def union(self, a, b):
        large = self.find(a)
        small = self.find(b)
        if large == small:
            return
        if self.size[large] < self.size[small]:
            large, small = small, large
        self.parent[small] = large
        self.size[large] += self.size[small]
