from django.urls import include, path, re_path

from paylinks.views import account, bill, downloads, tell_us

_any_link = [
    path("status/", bill.status),
    path("paid/", tell_us.paid),
    path("wrong/", tell_us.wrong),
    path("documents/<int:document_id>/", downloads.download),
]
_bill = [
    path("", bill.show),
    path("report/", bill.report),
    path("look/", bill.look_now),
    *_any_link,
]

urlpatterns = [
    re_path(r"^pay/(?P<invoice>[\w-]+)/", include(_bill)),
    re_path(r"^account/(?P<account>[\w-]+)/(?P<reference>PAY-\w+)/", include(_bill)),
    re_path(r"^account/(?P<account>[\w-]+)/", include([path("", account.show), *_any_link])),
]
