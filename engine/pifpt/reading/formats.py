"""Files that name their own columns: ARFF, hyperfine's JSON, and JSON records."""

import csv
import io
import json
import re
from typing import Any

import pandas as pd

from pifpt.fields import InputError

_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'([^']*)'|"([^"]*)"|(\S+))""", re.IGNORECASE)


def is_arff(text: str) -> bool:
    return bool(re.search(r"^\s*@attribute\s", text[:100_000], re.IGNORECASE | re.MULTILINE))


def arff_as_text(name: str, text: str) -> str:
    """Tab-separated text with the headings in place of @DATA, so that each row keeps its line."""
    start = re.search(r"^[ \t]*@data[ \t]*$", text, re.IGNORECASE | re.MULTILINE)
    if not start:
        raise InputError(f"{name} is an ARFF file with no @DATA line")
    head, body = text[: start.start()], text[start.end() + 1 :]
    if re.search(r"^\s*\{", body, re.MULTILINE):
        raise InputError(f"{name} is a sparse ARFF file; save it with a value for each attribute")
    headings = ["".join(found.groups("")) for found in map(_ATTRIBUTE.match, map(str.strip, head.split("\n"))) if found]
    table = io.StringIO()
    writer = csv.writer(table, delimiter="\t", lineterminator="\n")
    writer.writerow(headings)
    for line in body.split("\n"):
        quote = "'" if "'" in line else '"'
        cells = csv.reader([line], quotechar=quote, escapechar="\\", skipinitialspace=True)
        writer.writerows([["# comment"]] if line.lstrip().startswith("%") else cells)
    return "\n" * head.count("\n") + table.getvalue()


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*)?\{\s*"', text))


def _hyperfine_runs(result: dict[str, Any]) -> pd.DataFrame:
    """The runs of one command. Commands that differ only in a parameter share a name, with {parameter} in it."""
    command, parameters = result["command"], result.get("parameters") or {}
    for parameter, value in parameters.items():
        if re.fullmatch(r"[\d.]+", value):
            command = re.sub(rf"(?<![\w.]){re.escape(value)}(?![\w.])", lambda _: f"{{{parameter}}}", command)  # noqa: B023
    codes = result.get("exit_codes") or [0] * len(result["times"])
    numeric = {parameter: value for parameter, value in parameters.items() if f"{{{parameter}}}" in command}
    exits = ["killed" if code is None else str(code) for code in codes]
    return pd.DataFrame({"solver": command, **numeric, "seconds": result["times"], "exit code": exits})


def json_frame(name: str, text: str) -> pd.DataFrame:
    """hyperfine's export, a list of records, a record on each line, or a list of values under each heading."""
    try:
        one_a_line = re.match(r"\s*\{.*\}\s*\n\s*\{", text)
        content = [json.loads(line) for line in text.split("\n") if line.strip()] if one_a_line else json.loads(text)
        if isinstance(content, list):
            return pd.json_normalize(content)
        if "results" in content and all("times" in result for result in content["results"]):
            return pd.concat(map(_hyperfine_runs, content["results"]), ignore_index=True)
        return pd.DataFrame({heading: pd.Series(values[:]) for heading, values in content.items()})
    except json.JSONDecodeError as error:
        raise InputError(f"{name} is not valid JSON: {error}") from None
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError):
        raise InputError(f"{name} is JSON, but neither hyperfine's export nor a list of records") from None
