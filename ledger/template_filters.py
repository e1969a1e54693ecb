from django import template

from ledger import languages, money

register = template.Library()
register.filter("money", money.display)
register.filter("plain", money.plain)
register.filter("translated", languages.translated)
register.filter("translated_part", languages.translated_part)
register.filter("weekday", languages.weekday, expects_localtime=True)
register.filter("day", languages.day, expects_localtime=True)
register.filter("short_day", languages.short_day, expects_localtime=True)
register.filter("moment", languages.moment, expects_localtime=True)
