"""The experiments of Yuret (2004) and of Wang and Hirst (2014). They write docs/papers.md."""
