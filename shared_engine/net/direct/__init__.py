"""The direct lane: inputs by UDP from one player to the other, beside the lobby's relay."""
