"""Playing a written mission, and finding what is wrong with one."""
