"""Who may use each route, one file an app.

A file holds `PAGES` and `CALLS`. It may also have `ids(world)`, which makes the objects that its rules name, and
`bodies(ids)`, which gives what to send, by rule.
"""

ANYONE = {"stranger", "outsider", "classmate", "student", "assistant", "instructor"}
SIGNED_IN = ANYONE - {"stranger"}
MEMBERS = SIGNED_IN - {"outsider"}
STAFF, INSTRUCTOR, STUDENT, ADMIN = {"assistant", "instructor"}, {"instructor"}, {"student"}, set()
