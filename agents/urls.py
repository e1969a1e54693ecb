from django.urls import path

from agents.webhooks import elevenlabs, resend, slack

urlpatterns = [
    path("webhooks/resend/", resend.receive),
    path("webhooks/slack/", slack.interact),
    path("webhooks/elevenlabs/", elevenlabs.receive),
    path("webhooks/elevenlabs/escalate/", elevenlabs.escalate),
]
