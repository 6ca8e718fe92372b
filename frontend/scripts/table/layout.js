// Where everything lies, in pixels from the table's corner. Pure arithmetic: no DOM is measured.
import { DECK, FACE_DOWN, rankOf } from "../rules/cards.js";

/** @import { Position } from "../rules/types.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * @typedef {object} CardSize
 * @property {number} width
 * @property {number} height
 * @property {number} strip How much of a card must show for its rank and suit to be read.
 * @property {number} index How tall its rank is, given that much.
 */

/** @typedef {{large?: boolean, leftHanded?: boolean}} Taste */
/** @typedef {Pick<import("../rules/shape.js").Shape, "pileCount" | "reserveSize" | "hasStock">} Shape */

/**
 * @typedef {object} Layout
 * @property {CardSize} card
 * @property {number} gap Between neighbouring piles.
 * @property {boolean} wide Reserve and foundations are beside the piles, not above them.
 * @property {boolean} leftHanded Reserve and foundations have changed sides.
 * @property {number} step How much shows of each card of a pile that has room to spare.
 * @property {boolean} hasStock
 * @property {Box[]} stacks The piles, then the reserve or stock, then the four foundations.
 */

/**
 * One card's place. Its box is the part that the next card leaves uncovered.
 * A folded card has half of its pile's width. `step` is a covered card's height before rounding.
 * @typedef {Box & {card: string, stack: number, index: number, folded: boolean, step?: number}} Spot
 */

const SUITS = [0, 1, 2, 3];

/** The room over a pile for its number. */
const NUMBER_HEIGHT = 14;
/** Below this card width in pixels, the usual pips and portraits are too small to read. */
export const SMALL = 54;
/** A pile folds into two columns below `strip` pixels per card, if cards are `width` or wider. */
const FOLD = { strip: 13, width: 28 };

/** @type {(low: number, value: number, high: number) => number} */
const clamp = (low, value, high) => Math.max(low, Math.min(value, high));

/**
 * A position's cards in the order of `Layout.stacks`.
 * @param {Position} position
 */
export function stacksOf({ piles, reserve, foundations }) {
  return [...piles, reserve, ...SUITS.map((i) => foundations[i] ?? [])];
}

/**
 * Which stack is the reserve or stock. Those before it are piles, and those after it foundations.
 * @param {unknown[]} stacks Anything in the order of `Layout.stacks`.
 */
export function reserveOf(stacks) {
  return stacks.length - SUITS.length - 1;
}

/** @param {unknown[]} stacks */
export function foundationsOf(stacks) {
  return SUITS.map((i) => reserveOf(stacks) + 1 + i);
}

/**
 * @param {number} width
 * @param {number} tableHeight
 * @param {boolean} wide
 * @param {boolean} large
 * @returns {CardSize}
 */
function cardSize(width, tableHeight, wide, large) {
  // The number of piles fixes a card's width, so on a portrait screen cards grow taller.
  const tall = clamp(width * (width < 40 ? 1.56 : 1.4), tableHeight / 8, width * 2.1);
  const height = Math.round(wide ? width * 1.4 : tall);
  const legible = clamp(wide ? 0 : tableHeight / 28, tableHeight / 17, 25);
  const strip = Math.round(clamp(width * 0.29, legible, width * 0.56));
  const index = Math.round(Math.min(strip * 0.7, width * 0.4));
  if (!large) return { width, height, strip, index };
  const enlarged = Math.ceil(index * 1.6);
  return { width, height, strip: Math.ceil(enlarged * 1.3), index: enlarged };
}

/**
 * @param {number} tableWidth
 * @param {number} tableHeight
 * @param {Shape} shape
 * @param {Taste} [taste]
 * @returns {Layout}
 */
export function layOut(tableWidth, tableHeight, shape, taste = {}) {
  const { pileCount, reserveSize, hasStock } = shape;
  const { large = false, leftHanded = false } = taste;
  // Height is what long piles need, so a wide table gives them all of it.
  const wide = tableWidth > tableHeight * 1.2;
  const edge = Math.round(clamp(4, Math.min(tableWidth, tableHeight) * 0.02, 20));
  const [columns, rows] = wide ? [pileCount + 2.6, 5.5] : [pileCount + 0.08, 7];
  const pitch = Math.max(8, Math.floor(Math.min(tableWidth / columns, tableHeight / rows, 150)));
  const gap = Math.round(clamp(2, (pitch - 22) * 0.13, 14));
  const card = cardSize(pitch - gap, tableHeight, wide, large);
  const { width, height, strip } = card;

  const left = Math.round((tableWidth - pileCount * pitch + gap) / 2);
  const top = wide ? Math.max(edge, NUMBER_HEIGHT) : edge + height + edge + NUMBER_HEIGHT - 3;
  const bottom = tableHeight - edge;
  const aside = Math.round(Math.min(pitch * 1.3, left - Math.max(3, gap)));
  const down = Math.floor(Math.min(height + gap, (bottom - top - height) / 3));
  const piles = Array.from({ length: pileCount }, (_, i) => ({
    x: left + i * pitch,
    y: top,
    width,
    height: Math.max(height, bottom - top),
  }));
  // A stock is fanned too, since puzzles and replays show its faces.
  const covered = Math.max(1, reserveSize - 1);
  const fan = {
    down: Math.min(covered * 1.14, Math.max(1.14, (bottom - top - height) / strip)),
    across: Math.min(covered * 0.94, pileCount - SUITS.length - 1.4),
  };
  const reserve = wide
    ? { x: left - aside, y: top, width, height: height + Math.round(strip * fan.down) }
    : { x: left, y: edge, width: width + Math.round(width * fan.across), height };
  const foundations = SUITS.map((i) => ({
    x: left + (wide ? (pileCount - 1) * pitch + aside : (pileCount - SUITS.length + i) * pitch),
    y: wide ? top + i * down : edge,
    width,
    height,
  }));
  const outside = [reserve, ...foundations];
  if (leftHanded)
    for (const box of outside) box.x = 2 * left + pileCount * pitch - gap - box.x - box.width;

  const usualLength = Math.floor(DECK.length / pileCount);
  const spread = Math.min(
    (bottom - top - height) / (usualLength + (wide ? 4 : 1)),
    height * (width < SMALL ? 0.8 : 0.6),
  );
  const step = Math.round(Math.max(strip * 1.14, Math.min(30, width * 0.85, height * 0.6), spread));
  return { card, gap, wide, leftHanded, step, hasStock, stacks: [...piles, ...outside] };
}

/**
 * The visible height of each covered card in a pile. When space is short, spare room shrinks first,
 * then face-down cards, then cards inside ordered runs, and last the other cards.
 * @param {string[]} pile
 * @param {Layout} layout
 * @param {number} room
 */
function stepsOf(pile, { card: { width, strip }, step, wide }, room) {
  const thin = Math.min(strip * 0.85, Math.max(12, strip * 0.45));
  const back = Math.max(8, width * 0.2);
  const stages = [
    { down: wide && step < 44 ? back : step, ordered: step, loose: step },
    { down: back, ordered: step, loose: step },
    { down: strip * 0.2, ordered: strip, loose: strip },
    { down: strip * 0.2, ordered: thin, loose: strip * 0.85 },
    { down: strip * 0.15, ordered: thin, loose: thin },
    { down: 0, ordered: 0, loose: 0 },
  ];
  /** @param {number} i */
  const leadsOn = (i) => i >= 0 && rankOf(pile[i]) === rankOf(pile[i + 1]) + 1;
  const kinds = pile.slice(0, -1).map((card, i) => {
    if (card === FACE_DOWN) return "down";
    return leadsOn(i - 1) && leadsOn(i) ? "ordered" : "loose";
  });
  const lengths = stages.map((stage) => kinds.reduce((sum, kind) => sum + stage[kind], 0));
  const fits = lengths.findIndex((length) => length <= room);
  if (fits === 0) return kinds.map((kind) => stages[0][kind]);
  const [tight, loose] = [stages[fits], stages[fits - 1]];
  const slack = (room - lengths[fits]) / (lengths[fits - 1] - lengths[fits]);
  return kinds.map((kind) => tight[kind] + (loose[kind] - tight[kind]) * slack);
}

/**
 * A pile that is too long to read zigzags down two columns, each half a card wide. That doubles
 * the height that shows of each card, and moves no other pile.
 * @param {Layout} layout
 * @param {number} stack
 * @param {string[]} cards
 * @returns {Spot[]}
 */
function foldedSpots({ card: size, stacks }, stack, cards) {
  const box = stacks[stack];
  const backs = cards.lastIndexOf(FACE_DOWN) + 1;
  const back = 3;
  const step = (box.height - size.height - backs * back) / (cards.length - backs);
  /** @param {number} index */
  const top = (index) =>
    box.y + Math.round(Math.min(index, backs) * back + Math.max(0, index - backs) * step);
  const half = Math.floor(size.width / 2);
  return cards.map((card, index) => {
    const spot = { card, stack, index, folded: false, x: box.x, y: top(index), width: size.width };
    if (index === cards.length - 1) return { ...spot, y: top(index + 1), height: size.height };
    if (index < backs) return { ...spot, height: back };
    const x = box.x + ((index - backs) % 2) * (size.width - half);
    return { ...spot, folded: true, x, width: half, height: top(index + 2) - spot.y };
  });
}

/**
 * The places of one stack's cards, which depend on no other stack.
 * @param {Layout} layout
 * @param {number} stack
 * @param {string[]} cards
 * @returns {Spot[]}
 */
export function spotsOf(layout, stack, cards) {
  const box = layout.stacks[stack];
  const { width, height } = layout.card;
  const room = box.height - height;
  const reserve = reserveOf(layout.stacks);
  const faces = cards.filter((card) => card !== FACE_DOWN).length;
  if (stack < reserve && width >= FOLD.width && faces > 2 && room < (faces - 1) * FOLD.strip) {
    return foldedSpots(layout, stack, cards);
  }
  const steps = stack < reserve ? stepsOf(cards, layout, room) : [];
  let along = 0;
  return cards.map((card, index) => {
    const y = box.y + Math.round(along);
    const step = steps[index];
    const spot = { card, stack, index, folded: false, x: box.x, y, width, height, step };
    if (index < steps.length) {
      along += step;
      spot.height = box.y + Math.round(along) - spot.y;
    } else if (stack > reserve && index < cards.length - 1) {
      spot.height = 0;
    } else if (stack === reserve && cards.length > 1) {
      const covered = cards.length - 1;
      const [across, down] = [box.width - width, room].map((all) => Math.floor(all / covered));
      spot.x += index * across;
      spot.y += index * down;
      if (index < covered) Object.assign(spot, { width: across || width, height: down || height });
    }
    return spot;
  });
}

/**
 * Whether a face-up card in a pile shows too little to be read or tapped easily.
 * @param {Layout} layout
 * @param {Spot} spot
 */
export function isThin({ card, stacks }, spot) {
  const isTight = spot.folded || spot.height < Math.min(card.strip, 24) - 1;
  return isTight && spot.card !== FACE_DOWN && spot.stack < reserveOf(stacks);
}

/**
 * The stack at a point, or -1. The gaps belong to the nearest stack, so no tap falls between two.
 * @param {Layout} layout
 * @param {number} x
 * @param {number} y
 */
export function stackAt({ stacks, gap }, x, y) {
  const reach = gap / 2 + 1;
  return stacks.findLastIndex(
    (box) =>
      Math.abs(x - box.x - box.width / 2) <= (box.width + gap) / 2 &&
      Math.abs(y - box.y - box.height / 2) <= box.height / 2 + reach,
  );
}

/**
 * The topmost of a stack's cards at a point within that stack.
 * @param {Layout} layout
 * @param {Spot[]} spots
 * @param {number} x
 * @param {number} y
 */
export function spotAt({ card }, spots, x, y) {
  const [first] = spots;
  if (!first) return null;
  const [px, py] = [Math.max(x, first.x), Math.max(y, first.y)];
  const onRight = px >= first.x + card.width / 2;
  /** @param {Spot} spot */
  const inColumn = (spot) => (spot.folded ? onRight === spot.x > first.x : px >= spot.x);
  const spot = spots.findLast((each) => py >= each.y && inColumn(each)) ?? first;
  return py <= spot.y + card.height ? spot : null;
}

/**
 * The stack where a dragged card lands: the target that it overlaps most (piles count at any
 * height), or its own stack if it is still mostly there. If it overlaps no target, returns the
 * stack that it overlaps most, so that the refusal can name that stack, or -1.
 * @param {Layout} layout
 * @param {{x: number, y: number}} corner The dragged card's top left corner.
 * @param {number} home
 * @param {number[]} targets
 */
export function landing({ card, stacks }, { x, y }, home, targets) {
  const pileCount = reserveOf(stacks);
  /** @param {number} stack */
  const share = (stack) => {
    const box = stacks[stack];
    const across = Math.min(x + card.width, box.x + box.width) - Math.max(x, box.x);
    const down = Math.min(y + card.height, box.y + box.height) - Math.max(y, box.y);
    return (
      Math.max(0, across / card.width) * (stack < pileCount ? 1 : Math.max(0, down / card.height))
    );
  };
  /** @param {number[]} among */
  const best = (among) => among.filter(share).sort((a, b) => share(b) - share(a))[0];

  // On a tall table the foundations share the piles' columns, so check them first.
  const foundation = best(foundationsOf(stacks));
  const onFoundation = foundation !== undefined && share(foundation) > 0.25;
  if (onFoundation && targets.includes(foundation)) return foundation;
  if (share(home) > 0.5) return home;
  const piles = [...stacks.keys()].slice(0, pileCount);
  return best(targets) ?? (onFoundation ? foundation : best(piles)) ?? -1;
}
