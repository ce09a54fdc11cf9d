class Targets:
    """Prints each figure beside its target, and remembers whether any was missed."""

    def __init__(self):
        self.missed = False

    def at_least(self, name, figure, target):
        self._report(name, figure, f"at least {target:,}", figure >= target)

    def under(self, name, figure, target):
        self._report(name, figure, f"under {target:,}", figure < target)

    def _report(self, name, figure, target, met):
        self.missed |= not met
        shown = f"{figure:,.0f}" if figure >= 100 else f"{figure:.2f}"
        print(f"{name:<44}{shown:>9}   {target}{'' if met else '   MISSED'}", flush=True)
