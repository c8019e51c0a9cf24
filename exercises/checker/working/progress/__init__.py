"""How far true steps have come: to the goal, or to it by a leap, and what could come next.

These look at how lines are written. Whether they are true is for `steps` to say.
"""
