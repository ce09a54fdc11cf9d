"""CPU players. They see what a person sees, and act only through the virtual controller."""
