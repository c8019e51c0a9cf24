"""Linear models with any number of features, with penalties and the losses of classifiers."""
