"""`gameproof`, and `python -m gameproof`."""

from gameproof import _import_our_own


def main() -> None:
    _import_our_own()
    from proofs import cli

    cli.main()


if __name__ == "__main__":
    main()
