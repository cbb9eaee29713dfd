"""What a study measures: the win rate, a share of endings, or a metric's mean or percentile."""
