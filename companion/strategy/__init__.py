"""Plans for a hand of tickets, and the advice, the rival and the review that rest on them."""
