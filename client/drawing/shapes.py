"""Sprites from signed distances: negative inside a shape, on a square from -1 to 1."""

from typing import Final

import numpy as np
import pygame
from numpy.typing import NDArray

from client.drawing.style import Colour

Distance = NDArray[np.float64]

_PADDING: Final = 2  # gives the shading its neighbours at the edge, so merged bodies have no seam


class Canvas:
    def __init__(self, size: int) -> None:
        self._size = size
        steps = (np.arange(-_PADDING, size + _PADDING) + 0.5) * 2 / size - 1
        self.x, self.y = np.meshgrid(steps, steps, indexing="ij")

    def disc(self, radius: float, x: float = 0, y: float = 0) -> Distance:
        distance: Distance = np.hypot(self.x - x, self.y - y) - radius
        return distance

    def rounded_square(self, half: float, corner: float, x: float = 0, y: float = 0) -> Distance:
        dx, dy = np.abs(self.x - x) - half + corner, np.abs(self.y - y) - half + corner
        outside = np.hypot(np.maximum(dx, 0), np.maximum(dy, 0))
        distance: Distance = outside + np.minimum(np.maximum(dx, dy), 0) - corner
        return distance

    def polygon(self, sides: int, radius: float, y: float = 0) -> Distance:
        """Regular, with a corner at the top; `radius` is to the middle of a side."""
        angles = np.pi / 2 + np.arange(sides) * 2 * np.pi / sides - np.pi * (sides % 2 == 0) / sides
        reaches = [self.x * np.cos(angle) + (self.y - y) * np.sin(angle) for angle in angles]
        distance: Distance = np.max(reaches, axis=0) - radius
        return distance

    def star(self, points: int, outer: float, inner: float) -> Distance:
        sector = np.pi / points
        angle = np.abs((np.arctan2(self.x, -self.y) + sector) % (2 * sector) - sector)
        radius = np.hypot(self.x, self.y)
        along, across = outer - inner * np.cos(sector), inner * np.sin(sector)
        reach = (radius * np.cos(angle) - outer) * across + radius * np.sin(angle) * along
        distance: Distance = reach / np.hypot(along, across)
        return distance

    def crescent(self, radius: float) -> Distance:
        return np.maximum(self.disc(radius), -self.disc(0.8 * radius, 0.55 * radius, -0.3 * radius))

    def sprite(
        self, body: Distance, colour: Colour, mark: Distance | None = None
    ) -> pygame.Surface:
        """A sweet, lit from the top left, with a paler `mark` set into it."""
        depth = np.clip(-body / 0.42, 0, 1)
        slope_x, slope_y = np.gradient(1 - (1 - depth) ** 2, 2 / self._size)
        light = np.expand_dims(0.045 * slope_x + 0.085 * slope_y, -1)
        base = np.array(colour, float)
        pixels = base + np.where(light > 0, 255 - base, base) * light * 1.3
        pixels *= 0.55 + 0.45 * self._coverage(body + 0.06)[..., None]
        if mark is not None:
            pixels *= 1 - 0.4 * self._coverage(mark - 0.07)[..., None]
            pixels += (0.2 * base + 204 - pixels) * self._coverage(mark)[..., None]
        rgba = np.dstack([np.clip(pixels, 0, 255), 255 * self._coverage(body)]).astype(np.uint8)
        rows = rgba[_PADDING:-_PADDING, _PADDING:-_PADDING].transpose(1, 0, 2)
        return pygame.image.frombytes(
            rows.tobytes(), (self._size, self._size), "RGBA"
        ).convert_alpha()

    def _coverage(self, distance: Distance) -> Distance:
        return np.clip(0.5 - distance * self._size / 2, 0, 1)


def melt(first: Distance, second: Distance, softness: float) -> Distance:
    """The union of two shapes, with the crease between them filled."""
    closeness = np.maximum(softness - np.abs(first - second), 0) / softness
    union: Distance = np.minimum(first, second) - closeness**2 * softness / 4
    return union
