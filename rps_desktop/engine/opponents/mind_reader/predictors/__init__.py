"""Small predictors, each of which watches for one kind of pattern."""
