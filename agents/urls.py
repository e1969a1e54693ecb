from django.urls import path

from agents.webhooks import resend, slack

urlpatterns = [
    path("webhooks/resend/", resend.receive),
    path("webhooks/slack/", slack.interact),
]
