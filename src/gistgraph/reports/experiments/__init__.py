"""Tables and plots of experiments, from their run folders."""
