"""What a column's heading suggests. Patterns match whole plain names: lower case, with letters and digits only."""

import re

from pifpt.reading.columns import plain_name
from pifpt.reading.units import TIMES, split_unit

SOLVER = (
    "(solver|algorithm|algo?|method|heuristic|optimi[sz]er|variant|config(uration)?|strategy|program|tool)(name|id)?"
)
INSTANCE = (
    "(instance|inst|problem|benchmark|function|puzzle|formula|graph|task|testcase|dataset|input|file)"
    "(id|name|file|path|no|nr|num|number|seed)?"
)
SIZE = (
    "(instance|problem|input|n|nb|num|numberof)?(size|dim(ension)?s?|vars|variables|clauses|literals|constraints|"
    "vertices|edges|arcs|cities|queens|bits|digits)|[ndk]"
)
_TIME = "time|seconds|secs|duration|elapsed|cpu|wall"
_LIMIT = "limit|lmt|cutoff|budget|timeout"
LIMIT = f".*({_LIMIT}).*|max(time|seconds|steps|iter.*|evals|flips|nodes)"
PENALISED = r"par\d+.*|penali[sz]ed.*"
_COUNTED = "steps|iterations|iters?|evals|evaluations|fevals|nfev|throws|flips|nodes|conflicts|generations"
COUNTED_COST = f"(total|num|n)?({_COUNTED})|cntprobe|schritte|iterationen"
COST = (
    "(total|num|n|cpu|wall|run|running|solve|solving|exec|execution|elapsed|wallclock)?(time|times|seconds|secs|"
    f"duration|elapsed|cost|{_COUNTED}|length)([mµμun]?s|secs?|seconds|millis|minutes|hours)?|cntprobe|walklength|cpu|"
    f"ms|{PENALISED}"
)
CENTRE = "mean|average|avg|median"
SPREAD = "sd|std|stde?v|stddev|standarddeviation|variance"
FREQUENCY = "counts?|freq(uency)?|occurrences|howmany|(n|num|numberof)?runs"
COST_OR_SIZE = "(num|n)?(nodes|length)"
RUNNING_TOTAL = "cum(ulative|ulated|sum).*|accumulated.*|runningtotal.*|.*(cumulative|sofar)"
OBJECTIVE = (
    "(best|raw|final|current|min|train|val|test)?(value.*|objective|obj|fitness|loss|error|score|energy|quality|gap|"
    "f|fx|y|accuracy)|best.*|optimum|bks"
)
MEASUREMENT = f"{COST}|{OBJECTIVE}|speed.*|coord.*|.*restarts?|(peak|max)?(memory|mem|rss)(usage|[kmg]b)?|user|system"
RUN_LABEL = "(random|rng|run)?seeds?|(run|trial|rep|repeat|repetition|replicate|attempt)(id|no|nr|num|number|index)?"
_BOOKKEEPING = (
    r"|id|index|no|nr|number|row|unnamed\d*|.*timestamp|date(time)?(start|complete)?|(start|end|finish)(ed)?(time|at)?|"
    "host.*|machine|notes?|comments?|settings"
)


def matches(pattern: str, heading: str) -> bool:
    return bool(re.fullmatch(pattern, plain_name(heading)))


def is_bookkeeping(heading: str) -> bool:
    """Whether it labels a run or says when and where it ran, as `seed`, `jobID` and `host` do."""
    last_word = re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", heading)[-1:]
    return matches(f"{RUN_LABEL}|{_BOOKKEEPING}", heading) or "".join(last_word).lower() in ("id", "seed", "date")


def mentions_a_measurement(heading: str) -> bool:
    """Whether any of its words is one such as “time”, “memory” or “mean”."""
    words = re.findall(r"[^\W_]{2,}", re.sub(r"[(\[].*", "", heading))
    return any(matches(f"{MEASUREMENT}|{CENTRE}|{FREQUENCY}", word) for word in [heading, *words])


def limits(heading: str, cost: str) -> bool:
    """Whether a limit so headed is on this cost, as far as the two headings say. A memory limit is not on time."""
    what, cost = re.sub(f"{_LIMIT}|^max", "", plain_name(heading)), plain_name(cost)
    if re.search(_TIME, what) or "timeout" in plain_name(heading) or split_unit(heading, TIMES)[1]:
        return bool(re.search(_TIME, cost) or re.fullmatch(f"{PENALISED}|ms", cost) or not re.fullmatch(COST, cost))
    return what in ("", "s", "sec") or what.rstrip("s") in cost
