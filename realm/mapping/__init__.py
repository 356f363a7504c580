"""Changing the Realm Map: what the generator, the importers and the painter share."""
