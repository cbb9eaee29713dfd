"""What the cells mean: formulas, values and the program that they make."""
