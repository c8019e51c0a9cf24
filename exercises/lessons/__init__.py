"""The lessons: one folder a topic, named as its folder of families is. docs/editing-a-lesson.md has the format."""

from exercises.lessons.catalogue import Lesson, lessons
from exercises.lessons.content import PREDICTION, Content, LessonQuestion, content_of
from exercises.lessons.passages import Passage, passage_at, passage_for

__all__ = [
    "PREDICTION",
    "Content",
    "Lesson",
    "LessonQuestion",
    "Passage",
    "content_of",
    "lessons",
    "passage_at",
    "passage_for",
]
