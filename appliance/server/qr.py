"""QR codes for pages and for the terminal."""

import io
from functools import lru_cache

import segno


@lru_cache(maxsize=64)
def svg(text: str) -> bytes:
    out = io.BytesIO()
    code = segno.make_qr(text, error="m", encoding="utf-8")
    code.save(out, kind="svg", scale=8, light="#fff", xmldecl=False, svgclass=None, lineclass=None)
    # segno writes a size or a viewBox. With both, the code has a size of its own and still scales.
    side = int(code.symbol_size(scale=8)[0])
    return out.getvalue().replace(
        b"<svg ", b'<svg viewBox="0 0 %d %d" shape-rendering="crispEdges" ' % (side, side)
    )


def for_terminal(text: str) -> str:
    """White on black by escape codes, so that it scans whatever the terminal's own colours are."""
    out = io.StringIO()
    segno.make_qr(text, error="l").terminal(out, border=2, compact=True)
    return "".join(f"  \x1b[97;40m{line}\x1b[0m\n" for line in out.getvalue().splitlines())
