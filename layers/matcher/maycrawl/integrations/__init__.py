"""maycrawl's matcher behind the interfaces that crawlers already use."""
