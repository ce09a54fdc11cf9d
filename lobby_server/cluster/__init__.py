"""Several lobbies that act as one. Each is a node, and a room lives wholly on one of them."""
