"""Replay certificates with nothing installed but Python."""

import sys

from . import exit_status, files, replay, summary, unreadable


def main(paths: list[str]) -> int:
    reports, errors = [], [] if paths else ["name some certificates, or a folder of them"]
    for path in files(paths):
        try:
            reports.append(replay(path))
        except OSError as error:
            errors.append(unreadable(path, error))
        else:
            print(str(reports[-1]).encode("ascii", "backslashreplace").decode(), flush=True)
    print(summary(reports))
    for message in errors:
        print(f"error: {message}", file=sys.stderr)
    return 2 if errors else exit_status(reports)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
