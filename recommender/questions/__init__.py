"""The questions that /api and the MCP tools share: their parameters, their answers, and the run that gives them."""
