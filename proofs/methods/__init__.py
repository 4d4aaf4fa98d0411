"""The ways of proving. Each turns a goal into kernel steps, or declines; none of them is trusted."""
