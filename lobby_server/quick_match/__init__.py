"""Quick match: the queue, each search in it, and the ratings that pair them."""
