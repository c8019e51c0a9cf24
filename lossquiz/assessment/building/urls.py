from django.urls import path

from lossquiz.assessment.building.views import builder, catalogue, course, sittings

urlpatterns = [
    path("problem-sets/<id:id>/sittings/", sittings.sittings, name="sittings"),
    path("problem-sets/<id:id>/sittings/edit/", sittings.edit, name="edit_sitting"),
    path("catalogue/", catalogue.browse, name="catalogue"),
    path("courses/<id:id>/settings/", course.course_settings, name="course_settings"),
    path("courses/<id:id>/problem-sets/new/", builder.new_problem_set, name="new_problem_set"),
    path("courses/<id:id>/problem-sets/ready/", builder.ready, name="ready_sets"),
    path("problem-sets/<id:id>/edit/", builder.edit, name="edit_problem_set"),
    path("problem-sets/<id:id>/items/<id:item_id>/weights/", builder.weigh_parts, name="weigh_parts"),
    path("problem-sets/<id:id>/add/", catalogue.add_questions, name="add_questions"),
    path("problem-sets/<id:id>/progress/", builder.progress, name="progress"),
    path("problem-sets/<id:id>/delete/", builder.delete, name="delete_problem_set"),
]
