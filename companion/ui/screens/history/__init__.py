"""Looking back: the games, the people and their statistics, and moving data in and out."""
