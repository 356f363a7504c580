"""`manage.py benchmark`. The method and the targets are in docs/hosts/speed.md."""
