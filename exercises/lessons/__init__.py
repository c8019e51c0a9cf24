"""The lessons: one folder a topic, named as the topic's folder of families is."""

from exercises.lessons.catalogue import Lesson, lessons
from exercises.lessons.passages import Passage, passage_for

__all__ = ["Lesson", "Passage", "lessons", "passage_for"]
