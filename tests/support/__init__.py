"""Helpers that only tests use. Tools also borrow `drivers`, `games`, `photos` and `walks`."""
