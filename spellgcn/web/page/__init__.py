"""What the review page asks of the server. Offsets count UTF-16 units, and nothing is kept between requests."""
