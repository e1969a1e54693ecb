"""Asks for the firm's details at the terminal and writes payment_methods.json."""

import json
from collections.abc import Callable
from typing import Any

from django.conf import settings

from ledger.errors import Refused
from paylinks import methods
from paylinks.rails.arc.network import MAINNET, TESTNET


def ask_for_methods(*, live: bool) -> None:
    print("These details appear on your paylinks. Press Enter to skip one that you do not have.")
    answers: dict[str, Any] = {"live": live}
    _section(answers, "merchant", _merchant)
    _section(answers, "bank", _bank)
    _section(answers, "usdc", lambda: _usdc(live))
    if _answer("Take cards and bank debits through Stripe? [y/N] ").lower() in ("y", "yes"):
        answers["stripe"] = {"enabled": True}
    settings.PAYMENT_METHODS_FILE.write_text(json.dumps(answers, indent=2, ensure_ascii=False) + "\n", "utf-8")


def _section(answers: dict[str, Any], name: str, ask: Callable[[], object]) -> None:
    """Ask again until the section is valid or skipped."""
    while answer := ask():
        try:
            methods.parse(json.dumps(answers | {name: answer}), live=answers["live"])
        except methods.BadMethods as problem:
            print(f"{problem} Please try again.")
        else:
            answers[name] = answer
            return


def _answer(question: str) -> str:
    try:
        return input(question).strip()
    except EOFError:
        raise Refused("The questions were not finished, so nothing was saved. Run `recoverflow init` again.") from None


def _ask(**questions: str) -> dict[str, str]:
    answers = {field: _answer(f"{question}: ") for field, question in questions.items()}
    return {field: answer for field, answer in answers.items() if answer}


def _merchant() -> object:
    return {"name": ""} | _ask(name="Firm's name", email="E-mail for questions about invoices", phone="Phone")


def _bank() -> object:
    currency = _answer("Currency of the account that takes bank transfers, such as USD: ").upper()
    if not currency:
        return None
    details = _ask(
        beneficiary="  Account holder",
        bank_name="  Bank's name",
        account_number="  Account number",
        iban="  IBAN",
        swift="  SWIFT/BIC",
        routing_number="  US routing number",
    )
    return [{"currency": currency, **details}]


def _usdc(live: bool) -> object:
    network = MAINNET if live else TESTNET
    wallet = _answer(f"Wallet address for USDC on {network.name}: ")
    return wallet and {"chain_id": network.chain_id, "wallet": wallet}
