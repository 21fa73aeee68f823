workspaces: {}
