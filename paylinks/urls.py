from django.urls import include, path, re_path

from paylinks.views import account, bill, checkout, downloads, machine, rating, tell_us, webhooks
from paylinks.views.public import BILL_JSON, X402

_any_link = [
    path("status/", bill.status),
    path("paid/", tell_us.paid),
    path("wrong/", tell_us.wrong),
    path("documents/<int:document_id>/", downloads.download),
]
_bill = [
    path("", bill.show),
    path(BILL_JSON, machine.show),
    path(X402, machine.pay),
    path("report/", bill.report),
    path("rating/", rating.answer),
    path("look/", bill.look_now),
    path("checkout/", checkout.start),
    path("checkout/<slug:key>/", checkout.finish),
    *_any_link,
]

urlpatterns = [
    path("webhooks/stripe/", webhooks.stripe),
    re_path(r"^pay/(?P<invoice>[\w-]+)/", include(_bill)),
    re_path(r"^account/(?P<account>[\w-]+)/(?P<reference>PAY-\w+)/", include(_bill)),
    re_path(r"^account/(?P<account>[\w-]+)/", include([path("", account.show), *_any_link])),
]
