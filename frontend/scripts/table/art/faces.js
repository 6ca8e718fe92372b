// Paints a card's body into a bitmap. Measures are hundredths of the card's width.
import { FACE_DOWN, rankOf, suitOf } from "../../rules/cards.js";
import { SMALL } from "../layout.js";
import { COURTS, FAMILIES, PAINTS, SCENERY } from "./courts.js";
import { MOUSE, pipsOf, SUITS } from "./shapes.js";

/** @import { CardSize } from "../layout.js" */
/** @import { Layer } from "./courts.js" */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Brush */
/** @typedef {Record<string, string>} Palette The colours that cards.css sets, by name. */

/**
 * @param {Element} element
 * @returns {Palette}
 */
export function readPalette(element) {
  const style = getComputedStyle(element);
  const names = [
    "C",
    "D",
    "H",
    "S",
    ..."paper edge back trim mark held host guest aid motif".split(" "),
  ];
  return Object.fromEntries(
    names.map((name) => [name, style.getPropertyValue(`--card-${name.toLowerCase()}`).trim()]),
  );
}

/**
 * @param {Brush} brush
 * @param {string} colour
 * @param {string} path
 * @param {number} [weight] Draws the path as a line of this weight instead of filling it.
 */
function draw(brush, colour, path, weight) {
  if (weight) {
    brush.strokeStyle = colour;
    brush.lineWidth = weight;
    brush.stroke(new Path2D(path));
  } else {
    brush.fillStyle = colour;
    brush.fill(new Path2D(path));
  }
}

/**
 * Paint with the origin moved and the measures scaled.
 * @param {Brush} brush
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 * @param {() => void} paint
 */
function at(brush, x, y, scale, paint) {
  brush.save();
  brush.transform(scale, 0, 0, scale, x, y);
  paint();
  brush.restore();
}

/**
 * A rounded rectangle, inset from the card's sides and bottom.
 * @param {number} inset
 * @param {number} top
 * @param {number} height The card's height.
 * @param {number} r
 */
function panel(inset, top, height, r) {
  const corner = `a${r} ${r} 0 0 1`;
  const [right, foot] = [100 - inset, height - inset];
  return `M${inset + r} ${top}H${right - r}${corner} ${r} ${r}V${foot - r}${corner} ${-r} ${r}H${inset + r}${corner} ${-r} ${-r}V${top + r}${corner} ${r} ${-r}z`;
}

/**
 * A suit's shape, centred on a point.
 * @param {Brush} brush
 * @param {string} colour
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(brush, colour, suit, x, y, size) {
  at(brush, x - size / 2, y - size / 2, size / 100, () => draw(brush, colour, SUITS[suit]));
}

/**
 * @param {Brush} brush
 * @param {Layer[]} layers
 * @param {Palette} paints
 * @param {number} outline
 */
function paintLayers(brush, layers, paints, outline) {
  for (const [colour, path, treatment = ""] of layers) {
    const weight = Number(treatment.match(/\d/)?.[0] ?? 0) * outline;
    for (const mirrored of treatment.includes("m") ? [true, false] : [false]) {
      brush.save();
      if (mirrored) brush.transform(-1, 0, 0, 1, 100, 0);
      draw(brush, paints[colour], path, weight);
      if (!weight && !treatment.includes("f")) draw(brush, paints.ink, path, outline);
      brush.restore();
    }
  }
}

/**
 * @param {Brush} brush
 * @param {string} card
 * @param {Palette} palette
 * @param {{top: number, height: number, small: boolean}} room
 */
function paintCourt(brush, card, palette, { top, height, small }) {
  const suit = suitOf(card);
  const colour = palette[suit];
  /** @type {(share: number, other: string) => string} */
  const mix = (share, other) => `color-mix(in srgb, ${colour} ${share}%, ${other})`;
  const paints = {
    ...PAINTS,
    ...FAMILIES[suit],
    paper: palette.paper,
    suit: mix(suit === "S" ? 72 : 94, "#dfe4ff"),
    deep: mix(68, "#14101a"),
    sky: mix(13, palette.paper),
    field: mix(30, palette.paper),
  };
  const frame = panel(5, top, height, 4);
  const tall = height - 5 - top;
  brush.save();
  brush.clip(new Path2D(frame));
  const scale = small ? Math.max(1.36, Math.min(tall / 76, 1.5)) : 0.9;
  const headroom = small ? -3 : Math.max(0, tall - 112 * scale);
  at(brush, 50 - 50 * scale, top + headroom, scale, () => {
    const { figure, props } = COURTS[card.charAt(0)];
    paintLayers(brush, [...SCENERY, ...figure], paints, small ? 1.3 : 0.95);
    if (small) return;
    paintLayers(brush, props, paints, 0.95);
    pip(brush, card[0] === "K" ? colour : palette.paper, suit, 50, 101.5, 13);
  });
  brush.restore();
  draw(brush, colour, frame, small ? 1.8 : 1);
}

/**
 * An Ace's one pip stands in a wreath of wheat.
 * @param {Brush} brush
 * @param {number} y
 */
function paintWreath(brush, y) {
  const grains = "M0 0C1-5 5-6 8-6 7-2 4 0 0 0c4 0 7 2 8 6-3 0-7-1-8-6z";
  for (const side of [-1, 1]) {
    for (let i = 0; i < 13; i++) {
      at(brush, 50, y, 1, () => {
        brush.scale(side, 1);
        brush.rotate(-0.05 - i * 0.195);
        at(brush, 0, 37, 0.9 - i * 0.02, () => draw(brush, PAINTS.gold, grains));
      });
    }
  }
}

/**
 * @param {Brush} brush
 * @param {string} card
 * @param {Palette} palette
 * @param {CardSize} size
 */
function paintFace(brush, card, palette, size) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const colour = palette[suit];
  const height = (100 * size.height) / size.width;
  const strip = (100 * size.strip) / size.width;
  const small = size.width < SMALL;

  const middle = (strip + height) / 2 - 2;
  if (rank > 10) paintCourt(brush, card, palette, { top: strip + 1, height, small });
  else if (small)
    pip(brush, colour, suit, 50, Math.min(middle, strip + 36), Math.min(64, height - strip - 10));
  else if (rank === 1) {
    paintWreath(brush, middle - 2);
    pip(brush, colour, suit, 50, middle - 3, 42);
  } else {
    const across = rank < 4 ? 25 : rank < 9 ? 22 : 19.5;
    const [first, last] = [strip + 5 + across / 2, height - 9 - across / 2];
    for (const [column, row] of pipsOf(rank)) {
      pip(brush, colour, suit, 50 + column * 24, first + row * (last - first), across);
    }
  }
}

/**
 * @param {Brush} brush
 * @param {Palette} palette
 */
export function paintMouse(brush, { paper }) {
  draw(brush, paper, MOUSE.body);
  draw(brush, paper, MOUSE.tail, 3.5);
  draw(brush, PAINTS.pink, MOUSE.ear);
  draw(brush, PAINTS.ink, MOUSE.glasses);
}

/**
 * The mice run along the top as well as round the middle, because often only the top is visible.
 * @param {Brush} brush
 * @param {Palette} palette
 * @param {number} height
 */
function paintBack(brush, palette, height) {
  draw(brush, palette.back, panel(3, 3, height, 5));
  at(brush, 50, height / 2, 1, () => {
    for (let end = 0; end < 2; end++) {
      for (const x of [-42, -12.5, 17]) {
        at(brush, x, 5 - height / 2, 0.25, () => paintMouse(brush, palette));
      }
      draw(brush, palette.trim, `M-42 ${19 - height / 2}h84`, 1);
      for (const x of [-34, 34]) pip(brush, palette.trim, "D", x, 29 - height / 2, 7);
      brush.rotate(Math.PI);
    }
    draw(brush, palette.trim, "M0-41a41 41 0 1 0 .1 0z", 1.2);
    (MOTIFS[palette.motif] ?? MOTIFS.mice)(brush, palette);
  });
}

/**
 * The middle of each card back, around the origin.
 * @type {Record<string, (brush: Brush, palette: Palette) => void>}
 */
const MOTIFS = {
  mice(brush, palette) {
    pip(brush, palette.trim, "D", 0, 0, 10);
    for (let mouse = 0; mouse < 3; mouse++) {
      at(brush, -25, -33, 0.48, () => paintMouse(brush, palette));
      brush.rotate((2 * Math.PI) / 3);
    }
  },
  clover(brush, palette) {
    for (let leaf = 0; leaf < 4; leaf++) {
      brush.rotate(Math.PI / (leaf ? 2 : 4));
      pip(brush, palette.trim, "H", 0, -17, 33);
    }
  },
  moon(brush, palette) {
    draw(brush, palette.trim, "M0-32A32 32 0 1 0 30 12 26 26 0 0 1 0-32z");
    at(brush, -11, -5, 0.36, () => paintMouse(brush, palette));
    pip(brush, palette.paper, "D", 14, -20, 9);
    pip(brush, palette.paper, "D", 26, -10, 6);
  },
  harvest(brush, palette) {
    at(brush, -42, 0, 0.84, () => paintWreath(brush, 0));
    at(brush, -22, -10, 0.44, () => paintMouse(brush, palette));
  },
};

/**
 * Paint all that lies below the index, or a whole back.
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {string} card
 * @param {CardSize} size
 * @param {Palette} palette
 */
export function paintBody(canvas, card, size, palette) {
  canvas.width = Math.round(size.width * devicePixelRatio);
  canvas.height = Math.round(size.height * devicePixelRatio);
  // This keeps the bitmap in main memory, where a phone does not discard it in a background tab.
  const brush = /** @type {Brush | null} */ (canvas.getContext("2d", { willReadFrequently: true }));
  if (!brush) return;
  brush.scale(canvas.width / 100, canvas.width / 100);
  brush.lineCap = "round";
  brush.lineJoin = "round";
  if (card === FACE_DOWN) paintBack(brush, palette, (100 * size.height) / size.width);
  else paintFace(brush, card, palette, size);
}
