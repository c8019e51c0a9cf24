from django.db import models

from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.courses.models import Course


class Category(models.Model):
    """Problem sets that together make up a share of the total."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="categories")
    name = models.CharField(max_length=100)
    weight = models.DecimalField(max_digits=6, decimal_places=2)  # relative to the other categories'
    drop_lowest = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]


class Placement(models.Model):
    problem_set = models.OneToOneField(ProblemSet, models.CASCADE, primary_key=True, related_name="+")
    category = models.ForeignKey(Category, models.CASCADE, related_name="placements")
