from django.urls import path

from lossquiz.authoring.views import editor, files, questions, shared

urlpatterns = [
    path("courses/<id:id>/own-questions/", questions.index, name="own_questions"),
    path("courses/<id:id>/own-questions/upload/", files.upload, name="upload_data"),
    path("courses/<id:id>/own-questions/import/", files.import_text, name="import_text"),
    path("courses/<id:id>/shared-questions/", shared.index, name="shared_questions"),
    path("courses/<id:id>/shared-questions/<id:question_id>/", shared.offer, name="shared_question"),
    path("courses/<id:id>/text/", files.course_text, name="course_text"),
    path("problem-sets/<id:id>/text/", files.problem_set_text, name="problem_set_text"),
    path("own-questions/<id:id>/", questions.overview, name="own_question"),
    path("own-questions/<id:id>/edit/", editor.edit, name="edit_own_question"),
    path("own-questions/<id:id>/revisions/<id:number>/text/", files.revision_text, name="revision_text"),
    path("images/<str:name>", files.image, name="image"),
    path("self-tests/<id:id>/", files.self_test, name="self_test"),
]
