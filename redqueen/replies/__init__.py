"""Finding the calls in what a model wrote, in any syntax that models are trained on."""
