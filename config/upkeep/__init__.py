"""What an operator does to a whole database. `config/management/` has the commands."""
