#!/usr/bin/env python
from recoverflow.cli import main

if __name__ == "__main__":
    main()
