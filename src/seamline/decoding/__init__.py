"""From scores to orders: beam search, exact search, voting."""
