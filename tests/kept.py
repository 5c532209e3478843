"""Reads a kept page's archive, so that a test sees what the compression hides."""

import json
import re
import zlib
from base64 import b64decode


class Kept:
    def __init__(self, html):
        lines = re.search(rb'id="archive">(.*?)</script>', html, re.DOTALL)[1].split()
        self.pieces = [zlib.decompress(b64decode(line)) for line in lines]
        self.contents = json.loads(self.pieces[-1])
        self.everything = b"\n".join([html, *self.pieces])

    def scene(self, stop=0, seed=0, which="scene"):
        """With each part's parameters read, all but their arrays."""
        scene = json.loads(self.pieces[self.contents["stops"][stop]["seeds"][seed][which]])
        for name, part in scene["parts"].items():
            scene["parts"][name] = {
                key: stored["value"] if "value" in stored else json.loads(self.pieces[stored["piece"]])
                for key, stored in part["values"].items()
            }
        return scene
