"""Makes `python -m popout` the same as `popout`."""

from popout.cli import main

if __name__ == "__main__":
    main()
