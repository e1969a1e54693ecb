from django import template

from ledger import money

register = template.Library()
register.filter("money", money.display)
register.filter("plain", money.plain)
