import pytest
from django.utils import translation

from ledger.languages import translated


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("The invoice is void.", "發票已作廢。"),
        ("INV-1 has $5.00 outstanding, so it cannot take $9.00.", "INV-1 的未收餘額為 $5.00，無法沖抵 $9.00。"),
        ("The amount equals the balance of INV-1 and INV-2.", "金額等於 INV-1、INV-2 的未收餘額。"),
        ("The reference names INV-1. This is interest from the bank.", "附言載有 INV-1。這是銀行利息。"),
        ("The payer's name matches J. Smith and Sons.", "付款人名稱與 J. Smith and Sons 相符。"),
        ("The payer's name matches Credit.", "付款人名稱與 Credit 相符。"),
        ("The payer's name matches {0} %(x)s \\1.", "付款人名稱與 {0} %(x)s \\1 相符。"),
        ("Payment is promised for Monday, Jan 4.", "客戶承諾於 1月4日 星期一 付款。"),
        ("INV-1: The invoice is void.", "INV-1: 發票已作廢。"),
        ("The books are closed up to 2027-02-28.", "已關帳至 2027-02-28。"),
        ("Nobody has translated this. The invoice is void.", "Nobody has translated this. 發票已作廢。"),
        ("Nobody has translated this. Nor this.", "Nobody has translated this. Nor this."),
    ],
)
def test_a_stored_sentence_is_said_in_the_readers_language(english, chinese):
    assert translated(english) == english
    with translation.override("zh-hant"):
        assert translated(english) == chinese


def test_long_prose_is_left_alone():
    prose = "The invoice is void. " * 500
    with translation.override("zh-hant"):
        assert translated(prose) == prose
