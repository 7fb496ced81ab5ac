"""Learning environments: `pyboard.envs.pettingzoo` and `pyboard.envs.openspiel`. Both need the `envs` extra."""
