"""Reads a JSON object a line, and writes each back with the known shop name that is closest."""
import difflib
import json
import sys

KNOWN = ["Canal Cycles", "Velo Nord", "Spoke & Chain", "Ruota Libera"]

for line in sys.stdin:
    row = json.loads(line)
    row["shop"] = next(iter(difflib.get_close_matches(row["typed"].title(), KNOWN)), None)
    print(json.dumps(row))
