"""The command line. Modules here import the heavy parts only once a command needs them."""
