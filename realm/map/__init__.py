"""The Realm Map: drawing it, generating it, painting it, and its file formats."""
