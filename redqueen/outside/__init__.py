"""Episodes for an agent in another process, over HTTP and MCP."""
