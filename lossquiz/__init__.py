"""The service: courses, problem sets, grading and the command line."""
