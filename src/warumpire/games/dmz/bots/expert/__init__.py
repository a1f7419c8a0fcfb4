"""The judgement of the `expert`. Every worth here is in men, as the other bots' are."""
