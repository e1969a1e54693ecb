"""Takes the answer to the receipt's question."""

from django import forms
from django.http import HttpResponse

from ledger.errors import Refused
from paylinks import ratings, throttle
from paylinks.bills import Bill
from paylinks.views.bill import bill_page
from paylinks.views.public import Visit, public


class RatingForm(forms.Form):
    score = forms.TypedChoiceField(choices=[(score, str(score)) for score in ratings.SCORES], coerce=int)
    comment = forms.CharField(max_length=ratings.MAX_COMMENT, required=False)


@public("POST")
def answer(visit: Visit[Bill]) -> HttpResponse:
    throttle.spend("rating", visit.scope.customer.pk, per_hour=10)
    form = RatingForm(visit.request.POST)
    if not form.is_valid():
        error = "Choose a number from 0 to 10." if "score" in form.errors else form.errors["comment"][0]
        return bill_page(visit, status=400, rating_error=error, rating=form.data)
    try:
        ratings.rate(visit.scope, form.cleaned_data["score"], form.cleaned_data["comment"])
    except Refused:
        return bill_page(visit, status=409)
    return visit.done("rated")
