"""One file a figure, each with a `make`. Lessons take their examples' data from here too."""
