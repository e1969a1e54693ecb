"""The states, provinces and countries that documents name."""

import re
from functools import cache

from babel import Locale

_STATES = (
    "AL Alabama,AK Alaska,AZ Arizona,AR Arkansas,CA California,CO Colorado,CT Connecticut,DE Delaware,"
    "DC District of Columbia,FL Florida,GA Georgia,HI Hawaii,ID Idaho,IL Illinois,IN Indiana,IA Iowa,KS Kansas,"
    "KY Kentucky,LA Louisiana,ME Maine,MD Maryland,MA Massachusetts,MI Michigan,MN Minnesota,MS Mississippi,"
    "MO Missouri,MT Montana,NE Nebraska,NV Nevada,NH New Hampshire,NJ New Jersey,NM New Mexico,NY New York,"
    "NC North Carolina,ND North Dakota,OH Ohio,OK Oklahoma,OR Oregon,PA Pennsylvania,PR Puerto Rico,RI Rhode Island,"
    "SC South Carolina,SD South Dakota,TN Tennessee,TX Texas,UT Utah,VT Vermont,VA Virginia,WA Washington,"
    "WV West Virginia,WI Wisconsin,WY Wyoming"
)
_PROVINCES = (
    "Alberta,British Columbia,Manitoba,New Brunswick,Newfoundland and Labrador,Nova Scotia,Ontario,Quebec,"
    "Prince Edward Island,Saskatchewan,New South Wales,Queensland,Victoria,South Australia,Western Australia,"
    "Tasmania,England,England and Wales,Scotland,Northern Ireland,Hong Kong,Macao"
)
_OTHER_NAMES = {
    "People's Republic of China": "China", "Peoples Republic of China": "China", "PRC": "China", "P.R.C": "China",
    "Republic of China": "Taiwan", "R.O.C": "Taiwan", "Korea": "South Korea", "Québec": "Quebec", "Macau": "Macao",
    "England & Wales": "England and Wales", "Turkey": "Türkiye", "Czech Republic": "Czechia",
    "United States of America": "United States", "USA": "United States", "U.S.A": "United States",
    "Washington, D.C": "District of Columbia", "Washington D.C": "District of Columbia",
    "Washington, DC": "District of Columbia", "Washington DC": "District of Columbia",
    "UK": "United Kingdom", "Great Britain": "United Kingdom",
}  # fmt: skip
US_STATES = dict(entry.split(" ", 1) for entry in _STATES.split(","))
# Places with a contract law of their own inside a country.
REGIONS = frozenset({*US_STATES.values(), *_PROVINCES.split(",")})


@cache
def _names() -> dict[str, str]:
    countries = [name for code, name in Locale("en").territories.items() if code.isalpha() and code != "EU"]
    names = {name: name for name in (*countries, *REGIONS)} | _OTHER_NAMES
    return {written.lower(): name for written, name in names.items()}


@cache
def place_pattern() -> str:
    """For a case-blind search. The longest name wins: West Virginia before Virginia."""
    return rf"\b(?:{'|'.join(map(re.escape, sorted(_names(), key=len, reverse=True)))})\b"


def place_named(written: str) -> str:
    return _names().get(written.lower(), written)


def places_in(text: str) -> list[str]:
    return [place_named(found) for found in re.findall(place_pattern(), text, re.I) if found[0].isupper()]
