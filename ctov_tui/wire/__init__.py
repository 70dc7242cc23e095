"""A lean Textual driver: frame differences, pacing, key decoding and terminal abilities."""
