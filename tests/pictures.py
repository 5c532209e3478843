"""Ways for tests to look at a picture: by what matplotlib drew, and by opening the file."""

import io
import subprocess
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
from PIL import Image, ImageSequence


def collisions(figure):
    """Words that leave the picture, lie on other words, or lie on a plot that they are not part of."""
    figure.set_dpi(144)
    figure.draw_without_rendering()
    around = list(figure.texts)
    for axes in (each for each in figure.axes if each.axison):
        around += [*axes.get_xticklabels() * axes.xaxis.get_visible(), *axes.get_yticklabels()]
    on_plots = [text for axes in figure.axes for text in axes.texts if text.get_visible()]
    boxes = {text: text.get_window_extent().padded(-0.5) for text in around + on_plots if text.get_text()}
    page = figure.bbox
    found = [
        f"{text.get_text()!r} is clipped"
        for text, box in boxes.items()
        if not (page.contains(*box.min) and page.contains(*box.max))
    ]
    found += [f"{a.get_text()!r} on {b.get_text()!r}" for a, b in combinations(boxes, 2) if boxes[a].overlaps(boxes[b])]
    plots = [axes.bbox for axes in figure.axes]
    return found + [
        f"{text.get_text()!r} on a plot" for text in around if text in boxes and boxes[text].count_overlaps(plots)
    ]


def svg_words(svg):
    return ["".join(each.itertext()) for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def pdf_words(pdf):
    text = subprocess.run(["pdftotext", "-enc", "UTF-8", "-", "-"], input=pdf, capture_output=True, check=True).stdout
    return " ".join(text.decode().split())


def gif_frames(gif):
    """Each frame's pixels as a viewer shows them, and its seconds."""
    for frame in ImageSequence.Iterator(Image.open(io.BytesIO(gif))):
        yield np.asarray(frame.convert("RGB")), frame.info["duration"] / 1000
