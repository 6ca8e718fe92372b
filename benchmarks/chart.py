"""The chart of CPU per move in docs/developers/figures.md."""

from benchmarks.moves import KINDS

_WIDTH, _LEFT, _ROW = 640, 130, 26


def chart(costs: dict[str, dict[str, float]]) -> str:
    """A group of bars for each database."""
    scale = (_WIDTH - _LEFT - 80) / max(max(group.values()) for group in costs.values())
    parts, y = [], 0
    for database, group in costs.items():
        y += _ROW
        parts.append(f'<text x="8" y="{y}" font-weight="bold">CPU per move, {database}</text>')
        for kind, cost in group.items():
            y += _ROW
            width, fill = cost * scale, "#2b7446" if kind == "games" else "#b9ab92"
            parts += [
                f'<text x="8" y="{y}">{KINDS[kind]}</text>',
                f'<rect x="{_LEFT}" y="{y - 14}" width="{width:.0f}" height="18" fill="{fill}"/>',
                f'<text x="{_LEFT + width + 6:.0f}" y="{y}">{cost:,.0f} µs</text>',
            ]
        y += _ROW // 2
    size = f'width="{_WIDTH}" height="{y}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="14">'
    )
    return "\n".join([head, f'<rect {size} fill="#fffbf2"/>', *parts, "</svg>\n"])
