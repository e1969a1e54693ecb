"""The one text that may reach a customer who is frozen for their welfare."""

WELFARE_TEXT = (
    "Hello,\n\n"
    "Thank you for telling us. We are sorry that things are so hard, and you matter far more than any invoice. "
    "Our reminders have stopped, and there is nothing you need to do for us.\n\n"
    "In the United States, the 988 Suicide & Crisis Lifeline is free, confidential and open day and night: "
    "call or text 988. If you are in immediate danger, please call 911 or your local emergency number.\n\n"
    "Please take care of yourself."
)
