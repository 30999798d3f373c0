"""The advisor without a model: menus and forms over the same tools that Claude has."""
