from django.urls import path

from agents.preflight import views

urlpatterns = [path("calendar/schedule.ics", views.schedule_feed, name="schedule_feed")]
