from django import template

from ledger import languages, money

register = template.Library()
register.filter("money", money.display)
register.filter("translated", languages.translated)
register.filter("translated_part", languages.translated_part)
# In place of Django's own, so that no page has to ask for the reader's order of day, month and year.
register.filter("date", languages.day, expects_localtime=True)
