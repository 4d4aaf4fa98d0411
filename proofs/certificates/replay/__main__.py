"""Replay certificates with nothing installed but Python."""

import sys

from . import exit_status, files, replay

if __name__ == "__main__":
    reports = []
    try:
        for path in files(sys.argv[1:]):
            reports.append(replay(path))
            print(reports[-1], flush=True)
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    if not reports:
        print("error: name some certificates, or a folder of them", file=sys.stderr)
    sys.exit(exit_status(reports) if reports else 2)
