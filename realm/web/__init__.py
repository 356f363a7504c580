"""The realm's pages, its API and the taps that phones send from the park."""
