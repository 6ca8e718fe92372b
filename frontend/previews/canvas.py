"""A picture of felt, and the few ways to put something on it."""

from io import BytesIO

from PIL import Image, ImageDraw

from frontend.previews import sprites

WIDTH, HEIGHT = 1200, 630

# The colours of styles/site/theme.css, and two shades between them.
FELT, FELT_EDGE, SHADE, THREAD = "#2b5843", "#1c3d2e", "#234a38", "#6f8f7a"
CREAM, SAGE, BUTTER = "#fbf5e6", "#cbdcc9", "#f3cc6b"


def _tracking(height: int) -> int:
    return round(height * 0.1)


def width_of(text: str, height: int) -> int:
    widths = (sprites.mark(sign, height).width + _tracking(height) for sign in text)
    return max(0, sum(widths) - _tracking(height))


class Canvas:
    def __init__(self) -> None:
        self._image = Image.new("RGB", (WIDTH, HEIGHT), FELT)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, colour: str, x: int, y: int, width: int, height: int, radius: int = 0) -> None:
        if not radius:
            self._draw.rectangle((x, y, x + width - 1, y + height - 1), colour)
            return
        # Pillow draws no smooth edges, so the shape is drawn larger and then reduced.
        mask = Image.new("L", (width * 2, height * 2))
        ImageDraw.Draw(mask).rounded_rectangle(
            (0, 0, width * 2 - 1, height * 2 - 1), radius * 2, 255
        )
        self._image.paste(colour, (x, y), mask.reduce(2))

    def lay(self, sprite: Image.Image, x: int, y: int) -> None:
        self._image.paste(sprite, (x, y), sprite)

    def mouse(self, x: int, ground: int, width: int, shadow: str | None = None) -> None:
        """A mouse that stands on `ground`, or only its shape in the colour `shadow`."""
        sprite = sprites.mouse(width)
        self._image.paste(shadow or sprite, (x, ground - sprite.height * 28 // 30), sprite)

    def mark(self, name: str, colour: str, x: int, y: int, height: int) -> int:
        """Returns the x of its right edge."""
        mask = sprites.mark(name, height)
        self._image.paste(colour, (x, y), mask)
        return x + mask.width

    def write(self, text: str, colour: str, x: int, y: int, height: int) -> None:
        for sign in text:
            x = self.mark(sign, colour, x, y, height) + _tracking(height)

    def stitch(self) -> None:
        """The dashed border of the site's own picture."""
        for x in range(20, WIDTH - 20, 18):
            for y in (18, HEIGHT - 21):
                self.box(THREAD, x, y, 11, 3)
        for y in range(22, HEIGHT - 20, 18):
            for x in (18, WIDTH - 21):
                self.box(THREAD, x, y, 3, 11)

    def jpeg(self) -> bytes:
        """A PNG would take most of the time that a picture is allowed."""
        file = BytesIO()
        self._image.save(file, "JPEG", quality=88, subsampling=0)
        return file.getvalue()
