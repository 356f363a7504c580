#!/usr/bin/env python3
from harchaon.cli import main

if __name__ == "__main__":
    main()
