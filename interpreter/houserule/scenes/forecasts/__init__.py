"""The odds of each choice of an open question, and of a line before it is declared."""
