"""Protocol v1: messages, rooms and limits. Nothing here does I/O or reads a clock."""
