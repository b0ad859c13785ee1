"""Our best soccer bot: strikes solved backwards, judged by a value learnt in self-play."""
