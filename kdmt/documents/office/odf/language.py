"""The language that a document is spelt and hyphenated in."""

import langcodes
from lxml import etree

from kdmt.documents.office.odf.names import FO, OFFICE, STYLE
from kdmt.documents.office.odf.package import Package
from kdmt.languages import get_language
from kdmt.xml import Element

# There is a language for each of three groups of scripts.
_ENDINGS = {"other": "", "east-asian": "-asian", "complex": "-complex"}
_MAIN_FAMILIES = {"text": "paragraph", "presentation": "graphic", "spreadsheet": "table-cell"}
_NO_LANGUAGE = "zxx"  # of text that is not to be checked, such as code


def set_language(package: Package, part: str, kind: str) -> None:
    root, tag = package.root(part), langcodes.get(package.language)
    ending = _ENDINGS[get_language(package.language).script]
    prefix = STYLE if ending else FO
    language = f"{prefix}language{ending}"
    settings = {
        language: tag.language,
        f"{prefix}country{ending}": tag.territory,
        f"{prefix}script{ending}": tag.script,
        f"{STYLE}rfc-language-tag{ending}": package.language if tag.variants else None,
    }
    tagged = [e for e in root.iter("{*}*") if e.get(language, _NO_LANGUAGE) != _NO_LANGUAGE]
    styles = root.find(f"{OFFICE}styles")
    if styles is not None and kind in _MAIN_FAMILIES:
        tagged.append(_default_properties(styles, _MAIN_FAMILIES[kind]))
    for element in tagged:
        for attribute, value in settings.items():
            if value:
                package.set(part, element, attribute, value)
            elif element.attrib.pop(attribute, None):
                package.touch(part)
    for element in root.iterfind(f"{OFFICE}meta/{{*}}language"):
        element.text = package.language
        package.touch(part)


def _default_properties(styles: Element, family: str) -> Element:
    style = styles.find(f"{STYLE}default-style[@{STYLE}family='{family}']")
    if style is None:
        style = etree.SubElement(styles, f"{STYLE}default-style", {f"{STYLE}family": family})
    properties = style.find(f"{STYLE}text-properties")
    return etree.SubElement(style, f"{STYLE}text-properties") if properties is None else properties
