"""Checks that the committed bundle was built from today's sources. `--write` records that it was.

The bundle's own bytes vary by machine, so it is the sources that are hashed.
"""

import hashlib
import sys
from pathlib import Path

HERE = Path(__file__).parent
SOURCES = ("package.json", "tsconfig.json", "src/**/*.ts", "schema/*.json")
RECORD = HERE / "bundle" / "sources.sha256"

digest = hashlib.sha256()
names = (path.relative_to(HERE).as_posix() for pattern in SOURCES for path in HERE.glob(pattern))
for name in sorted(names):
    digest.update(f"{name}\0{(HERE / name).read_text('utf-8')}\0".encode())

if "--write" in sys.argv:
    RECORD.write_bytes(f"{digest.hexdigest()}\n".encode())
elif not RECORD.exists() or RECORD.read_text("ascii").strip() != digest.hexdigest():
    sys.exit("extension/bundle is older than its sources. In extension/, run: npm run build")
