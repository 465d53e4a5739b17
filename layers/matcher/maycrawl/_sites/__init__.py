"""The use cases that fetch. Each loads the network code only when it runs."""
