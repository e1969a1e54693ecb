"""XML with no entities, no network and a bounded size."""

from typing import TYPE_CHECKING

from ledger.errors import Refused
from ledger.imports.reading import limits
from ledger.imports.reading.text import clean

if TYPE_CHECKING:
    from lxml.etree import _Element


def parse_xml(text: str) -> "_Element":
    from lxml import etree

    if "<!ENTITY" in text:
        raise Refused("The XML declares entities, which no bank's file does. Download it again from the bank.")
    limits.check_count(text.count("<"), limits.MAX_XML_TAGS, "XML tags")
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True, remove_blank_text=True
    )
    try:
        return etree.fromstring(text.strip().encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise Refused(f"The XML is cut off or damaged ({clean(error.msg)[:120]}). Download it again.") from error
