"""One module for each kind of declaration. A new module here is found without being listed."""
