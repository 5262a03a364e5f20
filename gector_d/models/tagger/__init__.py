"""The tagger: its model folder, network, runtimes and round-by-round decoder."""
