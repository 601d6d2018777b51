"""A robot's drive: its pose, the notation of its moves, its referee and its recording."""
