"""A course's own questions, and one question's history and uses."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from exercises.authoring.examples import examples
from exercises.families import LEVEL_NAMES, USUAL_LEVEL, catalogue
from lossquiz.accounts.request import Request
from lossquiz.assessment.building.services import ItemSpec, add_item
from lossquiz.authoring import publishing, services, sharing
from lossquiz.authoring.access import question_for
from lossquiz.authoring.models import OwnQuestion, SelfTest
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.courses.access import membership


def index(request: Request, id: int) -> HttpResponse:
    questions = services.questions_of(request.user, id)
    if request.method == "POST":
        with refusal_as_message(request):
            if "reword" in request.POST:
                family, level = request.POST.get("family", ""), request.POST.get("level", "")
                question = services.start_from_family(request.user, id, family, level)
            else:
                question = services.start_from_example(request.user, id, request.POST.get("example", ""))
            return redirect("edit_own_question", question.pk)
    context = {"member": membership(request.user, id), "questions": questions, "examples": examples().items()}
    context |= {"families": catalogue().values(), "levels": LEVEL_NAMES, "usual_level": USUAL_LEVEL}
    return render(request, "authoring/index.html", context)


def overview(request: Request, id: int) -> HttpResponse:
    question, member = question_for(request.user, id)
    if request.method == "POST":
        with refusal_as_message(request):
            return _act(request, question)
        return redirect("own_question", id)
    test = SelfTest.objects.defer("text").filter(question=question).first()
    context = {
        "member": member,
        "question": question,
        "progress": test and publishing.progress(test),
        "revisions": question.revisions.select_related("author").defer("definition", "working"),
        "uses": services.uses_of(request.user, id),
        "problem_sets": member.course.problem_sets.all(),
    }
    return render(request, "authoring/question.html", context)


def _act(request: Request, question: OwnQuestion) -> HttpResponse:
    user, chosen = request.user, request.POST.get("problem_set", "")[:18]
    match request.POST.get("action", "")[:16].split():
        case ["restore", number] if number.isdecimal():
            services.restore(user, question.pk, int(number))
            return redirect("edit_own_question", question.pk)
        case ["duplicate"]:
            return redirect("edit_own_question", services.duplicate(user, question.pk).pk)
        case ["share" | "unshare" as action]:
            sharing.set_shared(user, question.pk, action == "share")
            messages.success(request, "It is shared." if action == "share" else "It is no longer shared.")
        case ["delete"]:
            services.delete_question(user, question.pk)
            messages.success(request, f"“{question.title}” is deleted.")
            return redirect("own_questions", question.course_id)
        case ["add"] if chosen.isdecimal():
            item = add_item(user, int(chosen), ItemSpec(question.family))
            messages.success(request, f"“{item.title}” is question {item.position}.")
            return redirect("edit_problem_set", int(chosen))
    return redirect("own_question", question.pk)
