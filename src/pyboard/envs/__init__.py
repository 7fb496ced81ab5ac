"""Learning environments: the modules `pettingzoo` and `openspiel`. Both need the `envs` extra."""
