"""The Land Rules as pure Python: a module to a chapter, and no Django."""
