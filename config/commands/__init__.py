"""The commands that `config.cli` runs without Django's help."""
