"""Every benchmark, each in a process of its own: python -m benchmarks"""

import subprocess
import sys

SPEED = "gestures pipeline scale reading kave mining ged work"
QUALITY = "quality verdict changes identification modules topics"

failed = []
for name in SPEED.split() + QUALITY.split():
    print(f"\n== {name} ==", flush=True)
    if subprocess.call([sys.executable, "-m", f"benchmarks.{name}"]):
        failed.append(name)
raise SystemExit(f"Failed: {', '.join(failed)}" if failed else 0)
