"""The console: the seat of whoever runs the program, at this terminal or at another of theirs."""
