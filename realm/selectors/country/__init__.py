"""What a country's pages show. Each selector takes the state from `sight`."""
