"""What is stored: positions, saves and rule files."""
