"""What a PDF says of itself: its properties, and the standards that it claims to meet."""

import os
from datetime import UTC, datetime
from typing import NamedTuple

from markupsafe import escape

from handbill.export.pdf.attached import Attached
from handbill.export.pdf.document import Document, Object, array, dictionary, string
from handbill.export.pdf.inks import Inks
from handbill.version import __version__

_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" \
xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">%s</rdf:li></rdf:Alt></dc:title>%s
</rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="r"?>"""
PAGE_DIGESTS = "HandbillPageDigests"
_CONDITION = "CGATS TR 001"  # SWOP, as it is registered. So no profile need be embedded


class About(NamedTuple):
    title: str
    subject: str = ""
    author: str = ""
    attached: Attached | None = None
    fillable: bool = False
    linked: bool = True  # pages that are imposed have nothing to link to
    duplex: str = ""  # "short" or "long": the edge that the print dialog should offer to flip on
    language: str = "en"
    inks: Inks | None = None  # for a printing press
    pdf_x: bool = False
    page_digests: str = ""


def _pdf_x_keys() -> dict[str, Object]:
    """The standard asks for a date, which no other file has, since the same command should give the same bytes."""
    fixed = os.environ.get("SOURCE_DATE_EPOCH", "")
    when = datetime.fromtimestamp(int(fixed), UTC) if fixed.isdecimal() else datetime.now(UTC)
    dates = dict.fromkeys(("CreationDate", "ModDate"), f"(D:{when:%Y%m%d%H%M%S}Z)")
    return dates | {"GTS_PDFXVersion": "(PDF/X-1:2001)", "GTS_PDFXConformance": "(PDF/X-1a:2001)", "Trapped": "/False"}


def _output_intent(document: Document, profile: bytes) -> Object:
    named: dict[str, Object] = {"OutputConditionIdentifier": string(_CONDITION), "Info": "(SWOP)"}
    named["RegistryName"] = "(http://www.color.org)"
    if profile:
        named = {"OutputConditionIdentifier": "(Custom)", "Info": "(The embedded profile)"}
        named["DestOutputProfile"] = document.add_stream(profile, N=4)
    return dictionary(Type="/OutputIntent", S="/GTS_PDFX", **named)


def started(about: About, all_ours: bool) -> Document:
    """Nothing is known of other people's pages, so a file that has any claims no standard."""
    said = {"Title": about.title, "Subject": about.subject, "Author": about.author}
    said |= {PAGE_DIGESTS: about.page_digests} if about.page_digests else {}
    keys = {key: string(words) for key, words in (said | {"Creator": f"Handbill {__version__}"}).items()}
    pdf_x = about.pdf_x and all_ours
    version = 3 if pdf_x else 7 if about.duplex else 6
    document = Document((1, version), keys | (_pdf_x_keys() if pdf_x else {}), about.language)
    more = "<pdfuaid:part>1</pdfuaid:part>" * all_ours
    more += f"<dc:creator><rdf:Seq><rdf:li>{escape(about.author)}</rdf:li></rdf:Seq></dc:creator>" * bool(about.author)
    metadata = (_XMP % (escape(about.title), more)).encode()
    document.set_in_catalog("Metadata", document.add_stream(metadata, Type="/Metadata", Subtype="/XML", Filter=None))
    document.prefer("DisplayDocTitle", "true")
    if pdf_x and about.inks:
        document.set_in_catalog("OutputIntents", array([_output_intent(document, about.inks.profile)]))
    else:
        document.prefer("PrintScaling", "None")
    if about.duplex:
        document.prefer("Duplex", f"DuplexFlip{about.duplex.title()}Edge")
    return document
