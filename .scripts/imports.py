#!/usr/bin/env python3
"""Fails if a target imports another that Package.swift does not list among its dependencies."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

IMPORT = re.compile(r"^\s*(?:@?\w+ )*import (\w+)$", re.MULTILINE)

with_every_target = {**os.environ, "ONLY": "", "CONTAGION_FUZZ": "1"}
describe = ["swift", "package", "describe", "--type", "json"]
package = json.loads(subprocess.check_output(describe, env=with_every_target))
targets = package["targets"]
names = {target["name"] for target in targets}
faults = [
    f"{path} imports {name}. Add it to the list of {target['name']} in Package.swift."
    for target in targets
    for path in Path(target["path"]).rglob("*.swift")
    for name in IMPORT.findall(path.read_text(encoding="utf-8"))
    if name in names and name not in target.get("target_dependencies", [])
]
sys.exit("\n".join(faults) or None)
