import os
import sys

if __name__ == "__main__":
    # `python -m` puts the current folder first on the import path, where a game called
    # platform.py would be taken for Python's own module.
    if not sys.flags.safe_path:
        current = sys.path.pop(0)
        if current == os.path.dirname(os.path.dirname(__file__)):  # a checkout, not installed
            sys.path.append(current)

    from ashdeck.cli.main import main

    main()
