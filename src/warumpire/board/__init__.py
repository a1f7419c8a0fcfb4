"""A measured table: bases, scenery, sight and paths. Nothing here knows a game by name.

Lengths are centimetres, as floats. `x` runs east, `y` south and `z` up, and an angle is in degrees
clockwise from north.
"""
