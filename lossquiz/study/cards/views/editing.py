"""The instructor's pages for a course's decks and cards."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST

from exercises.cards.formulas import as_written
from lossquiz.accounts.request import Request
from lossquiz.core.ui.forms import posted, refusal_on
from lossquiz.core.ui.uploads import sent_file
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF
from lossquiz.study.cards import services
from lossquiz.study.cards.access import editable_deck
from lossquiz.study.cards.forms import CardForm, DeckForm, ImportForm, text_in
from lossquiz.study.cards.listings import deck_listings
from lossquiz.study.cards.views.browsing import PAGE


def course_decks(request: Request, id: int) -> HttpResponse:
    member, form = membership(request.user, id, STAFF), DeckForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            return redirect("deck", services.create_deck(request.user, id, **form.cleaned_data).name)
    decks = [listing for listing in deck_listings(request.user) if listing.course == member.course]
    return render(request, "cards/course.html", {"member": member, "decks": decks, "form": form})


def settings(request: Request, name: str) -> HttpResponse:
    deck = editable_deck(request.user, name)
    form = DeckForm(posted(request), initial={"title": deck.title, "published": deck.published})
    if form.is_valid():
        services.change_deck(request.user, name, **form.cleaned_data)
        return redirect("deck", name)
    return render(request, "cards/settings.html", {"deck": deck, "form": form})


@require_POST
def delete_deck(request: Request, name: str) -> HttpResponse:
    deck = editable_deck(request.user, name)
    services.delete_deck(request.user, name)
    messages.success(request, f"“{deck.title}” is deleted.")
    return redirect("course_decks", deck.course_id)


def edit_card(request: Request, name: str, id: str | None = None) -> HttpResponse:
    deck = editable_deck(request.user, name)
    stored = services.editable_card(request.user, name, id) if id else None
    if id and "delete" in request.POST:
        services.delete_card(request.user, name, id)
        messages.success(request, "The card is deleted.")
        return redirect("deck", name)
    form = CardForm(posted(request), initial=as_written(stored.card) if stored else None)
    if form.is_valid():
        with refusal_on(form):
            card = services.save_card(request.user, name, id, **form.cleaned_data)
            messages.success(request, "The card is saved.")
            page = deck.cards.filter(pk__lt=int(card.id)).count() // PAGE + 1
            listed = reverse("deck", args=[name], query={"page": page}, fragment=f"card-{card.id}")
            return redirect(request.path if "another" in request.POST else listed)
    return render(request, "cards/edit.html", {"deck": deck, "form": form, "stored": stored})


def import_cards(request: Request, name: str) -> HttpResponse:
    deck, imported, sent = editable_deck(request.user, name), None, None
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        fields = {name: value for name, value in form.cleaned_data.items() if name != "file"}
        form.data, preview = fields, "add" not in request.POST
        with refusal_on(form):
            if sent := sent_file(request):
                text = text_in(sent)
                if sent.is_new or sent.is_recoded:  # it takes the place of the pasted text, and can be corrected there
                    fields["text"], preview = text, True
            imported = services.import_cards(request.user, name, preview=preview, **fields)
        if imported and not preview:
            added = f"{imported.added:,} card{pluralize(imported.added)}"
            messages.success(request, f"Added {added}, and updated {imported.updated:,}.")
            return redirect("deck", name)
    context = {"deck": deck, "form": form, "imported": imported, "shown": PAGE, "sent": sent}
    return render(request, "cards/import.html", context)
