"""What claims can be about. Each subject brings variables, names and methods of its own."""
