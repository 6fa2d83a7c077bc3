"""Works a panel's real controls from Python."""

import html
import re

import ipywidgets


def parts(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from parts(child)


def control(panel, label):
    """Find the visible control whose label or placeholder starts with some words."""
    labels = (
        (w, getattr(w, "description", "") or getattr(w, "placeholder", "")) for w in parts(panel.widget)
    )
    return next(widget for widget, text in labels if text.startswith(label))


def click(panel, *labels):
    for label in labels:
        control(panel, label).click()
        panel.wait()


def enter(panel, label, value):
    control(panel, label).value = value
    panel.wait()


def words(panel):
    """Return the text that a person would see."""
    markup = " ".join(widget.value for widget in parts(panel.widget) if isinstance(widget, ipywidgets.HTML))
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())
