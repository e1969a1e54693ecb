from django.urls import path, re_path
from django.views.generic import RedirectView

from ledger.reports.registry import REPORTS
from recoverflow.api import errors, schema
from recoverflow.api.resources import cases, customers, deposits, invoices, reports

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="api_docs")),
    path("docs/", schema.docs, name="api_docs"),
    path("schema/", schema.openapi, name="api_schema"),
    path("v1/customers/", customers.Customers.as_view()),
    path("v1/customers/<int:id>/", customers.OneCustomer.as_view()),
    path("v1/invoices/", invoices.Invoices.as_view()),
    path("v1/invoices/<int:id>/", invoices.OneInvoice.as_view()),
    path("v1/deposits/", deposits.Deposits.as_view()),
    path("v1/deposits/<int:id>/", deposits.OneDeposit.as_view()),
    path("v1/deposits/<int:id>/claim/", deposits.Claim.as_view()),
    path("v1/deposits/<int:id>/split/", deposits.Split.as_view()),
    path("v1/cases/", cases.Cases.as_view()),
    path("v1/cases/<int:id>/", cases.OneCase.as_view()),
    *(path(f"v1/reports/{name}/", reports.resource_for(report).as_view()) for name, report in REPORTS.items()),
    # These two are left to Django, which adds the slash that a person leaves out.
    re_path("^(?!docs$|schema$)", errors.no_such_path),
]
