"""The commands, one topic a module. `app` names them."""
