"""The screens. One is on the stage at a time, and each knows the one that it goes back to."""
