"""The files that a study writes for people and for other programs."""
