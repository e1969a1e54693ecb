"""The AAA Specialists, by governing law. To add a jurisdiction, add an entry. The notes are for staff and counsel."""

from typing import NamedTuple


class Specialist(NamedTuple):
    name: str
    # Where the jurisdiction enacts UCC 2-725, the time within which to claim on a sale of goods.
    limitation: str = ""
    limitation_years: int = 4
    cautions: tuple[str, ...] = ()


SPECIALISTS = {
    "California": Specialist(
        "California specialist",
        "Cal. Com. Code § 2725",
        cautions=(
            "A threat to report a crime or reveal a secret is extortion even when the debt is real (Penal Code "
            "§§ 518-519).",
            "If an individual owes or guarantees this, check whether the Rosenthal Act applies.",
        ),
    ),
    "Delaware": Specialist(
        "Delaware specialist",
        "6 Del. C. § 2-725",
        cautions=("Other contract claims generally run out after three years (10 Del. C. § 8106).",),
    ),
    "New York": Specialist("New York specialist", "N.Y. U.C.C. § 2-725"),
    "Texas": Specialist(
        "Texas specialist",
        "Tex. Bus. & Com. Code § 2.725",
        cautions=(
            "Sending anything that looks like a summons or judgment, to get paid, is an offence (Penal Code § 32.48).",
        ),
    ),
}
GENERAL = Specialist("General specialist", cautions=("There are no notes on this law. Ask counsel about time limits.",))


def specialist_for(governing_law: str) -> Specialist:
    law = governing_law.partition(",")[0].casefold().strip().removeprefix("the ").removeprefix("state of ")
    return next((specialist for name, specialist in SPECIALISTS.items() if name.casefold() == law), GENERAL)
