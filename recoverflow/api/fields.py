"""Fields that take what the schema says and nothing else. DRF's own would read 12.1 as text and "no" as false."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from ledger import money
from ledger.errors import Refused

MAX_ID = 2**53 - 1
# Control characters, and marks that reorder the text around them.
_HIDDEN = r"\u0000-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069"
DECIMAL = {"type": "string", "pattern": r"^-?[0-9]+(\.[0-9]+)?$", "examples": ["1250.00"]}


class Input(serializers.Serializer):
    """Refuses a name that it does not know: a misspelt field or filter must not be passed over."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := [name for name in data if name not in self.fields]):
            raise serializers.ValidationError({name: ["This is not a known field."] for name in unknown})
        return super().to_internal_value(data)


class Text(serializers.RegexField):
    pattern = rf"^[^{_HIDDEN}]*$"
    problem = "Write it on one line, without control characters."

    def __init__(self, **options: Any) -> None:
        super().__init__(self.pattern, error_messages={"invalid": self.problem}, **options)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if data is not serializers.empty and data is not None:
            if not isinstance(data, str):
                raise serializers.ValidationError("Send it as a string, in quotes.")
            # Before white space is trimmed, since the schema describes what is sent.
            if self.max_length and len(data) > self.max_length:
                raise serializers.ValidationError(f"Use at most {self.max_length} characters.")
            if not re.fullmatch(self.pattern, data):
                self.fail("invalid")
        return super().run_validation(data)


class Name(Text):
    pattern = rf"^[^{_HIDDEN}]*[^{_HIDDEN} \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000][^{_HIDDEN}]*$"
    problem = "Write it on one line, not blank and without control characters."


class Narrative(Text):
    """What a bank wrote, line breaks and all. The ledger cleans it as it stores it."""

    pattern, problem = r"^[^\u0000]*$", "Leave out the null character."


class Amount(Text):
    pattern, problem = r"^[0-9]{1,12}(\.[0-9]{1,6})?$", 'Write a decimal string such as "1250.00".'


class Currency(Text):
    pattern, problem = "^[A-Z]{3}$", "Write a currency code such as USD."


class Day(serializers.DateField):
    def to_internal_value(self, value: Any) -> date:
        if not (isinstance(value, str) and re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", value)):
            self.fail("invalid", format="YYYY-MM-DD")
        return super().to_internal_value(value)


class Whole(serializers.IntegerField):
    def __init__(self, *, min_value: int = 1, max_value: int = MAX_ID, **options: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **options)

    def to_internal_value(self, data: Any) -> int:
        # A query string has only text.
        if isinstance(data, str) and not (self.context.get("query") and re.fullmatch("[0-9]+", data)):
            self.fail("invalid")
        return super().to_internal_value(data)


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid", input=data)
        return bool(data)


@extend_schema_field(DECIMAL)
class Money(serializers.Field):
    """Shows an amount of the row in the row's currency."""

    def get_attribute(self, instance: Any) -> str:
        return money.plain(getattr(instance, str(self.source)), instance.currency)

    def to_representation(self, value: str) -> str:
        return value


class Known(serializers.CharField):
    """Shows text that the books keep empty when it is unknown."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_null=True, **options)

    def get_attribute(self, instance: Any) -> Any:
        return super().get_attribute(instance) or None


def micros(field: str, text: str, currency: str, *, places: int | None = None) -> int:
    if not money.known_currency(currency):
        raise Refused(f"{currency} is not a currency code.")
    try:
        return money.from_typed(text, currency, places=places)
    except Refused as refusal:
        raise Refused(f"{field}: {refusal}") from None
