"""Games on disk: a record each, and an index over them."""
