from django.urls import path

from lossquiz.assessment.corrections.views import class_work, own_history, regrades, student_work

urlpatterns = [
    path("problem-sets/<id:id>/students/", class_work.class_work, name="class_work"),
    path("problem-sets/<id:id>/release/", class_work.release, name="release"),
    path("items/<id:id>/withdraw/", class_work.withdraw, name="withdraw"),
    path("problem-sets/<id:id>/students/<id:student_id>/", student_work.student_work, name="student_work"),
    path("questions/<id:id>/override/", student_work.override, name="override"),
    path("questions/<id:id>/lift-kept-points/", student_work.lift_kept_points, name="lift_kept_points"),
    path("questions/<id:id>/void/", student_work.void, name="void"),
    path("problem-sets/<id:id>/regrade/", regrades.new_regrade, name="regrade"),
    path("regrades/<id:id>/", regrades.regrade, name="regrade_report"),
    path("questions/<id:id>/review/", own_history.own_history, name="review"),
    path("questions/<id:id>/answers/", own_history.every_answer, name="every_answer"),
    path("reviews/<id:id>/reply/", student_work.reply, name="reply"),
]
