"""Learning environments: the modules `gymnasium`, `pettingzoo` and `openspiel`. All need the `envs` extra."""
