"""Each evidence turns a batch of candidates into one log-likelihood for each of them."""
