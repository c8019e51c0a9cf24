"""The list of topics with the learner's mastery, and the way to the next question."""

from dataclasses import replace
from random import Random
from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from exercises.families import catalogue
from exercises.lessons import passage_for
from exercises.questions.notation import USUAL
from lossquiz.accounts.visitors import limit_rate, open_to_visitors
from lossquiz.courses.services import memberships_of
from lossquiz.study.practice.choosing import Scope, choose
from lossquiz.study.practice.mastery import RECENT, mastery, open_mistakes
from lossquiz.study.practice.topics import topics
from lossquiz.study.practice.tries import tries_of
from lossquiz.study.store import Store, with_store

MISTAKES_SHOWN = 5


@open_to_visitors
@with_store
def practice(request: HttpRequest, store: Store) -> HttpResponse:
    tries = tries_of(request.user)
    rows = [(topic, mastery(tries, topic.families), passage_for(topic.families[0].id)) for topic in topics().values()]
    # Mistakes that one passage clears up would make rows that look the same.
    alike = {(each.family, passage_for(each.family, each.mistake)): each.mistake for each in open_mistakes(tries)}
    mistakes = [(catalogue()[id], passage, mistake) for (id, passage), mistake in alike.items()][:MISTAKES_SHOWN]
    context = {"topics": rows, "mistakes": mistakes, "recent": RECENT, "unfinished": store.unfinished()}
    return render(request, "practice/practice.html", context)


@open_to_visitors
def next_question(request: HttpRequest) -> HttpResponse:
    limit_rate(request, "new questions", person=60)
    query, user = request.GET.dict(), request.user
    member = memberships_of(user).first() if user.is_authenticated else None
    notation = member.course.notation if member else USUAL
    scope, after, mistake = Scope.of(query), query.get("after", ""), query.get("mistake", "")
    ticket = choose(scope, tries_of(user), notation, Random(), after, mistake)
    if "then" in query:  # a detour, after which practice goes on as it was
        ticket = replace(ticket, scope=Scope.of(dict(parse_qsl(query["then"]))).query)
    return redirect("practice_question", ticket.signed)
