"""What the tests share: boards, cables, mazes and a second interpreter."""
