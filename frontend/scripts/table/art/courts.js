// The farmer, his wife and their farmhand, as SVG path data in a box of 100 by 112.

/**
 * A shape's colour, its path, and its treatment: "m" is mirrored about the middle, "f" is flat,
 * without an outline, and a digit draws a line of that weight instead of filling.
 * @typedef {[colour: string, path: string, treatment?: string]} Layer
 */

/** @type {(x: number, y: number, r: number) => string} */
const dot = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** @type {Layer[]} */
export const SCENERY = [
  ["sky", "M-20-30h140v170H-20z", "f"],
  ["paper", dot(50, 42, 35), "f"],
  ["field", "M-20 74Q10 58 50 76 85 56 120 70v70H-20z", "f"],
  ["sky", "M-2 78Q10 74 24 76M-2 86Q8 82 18 83", "m1"],
];

/** @type {Layer[]} */
const FACE = [
  ["skin", "M43 58h14v14q-7 9-14 0z"],
  ["skin", "M35 40c0-20 30-20 30 0 1 15-6 25-15 25S34 55 35 40z"],
  ["blush", dot(40.5, 52, 3.3), "mf"],
  ["ink", dot(43.3, 45, 1.6), "mf"],
  ["ink", "M50.5 45.5l2 6q-2 1.6-4.2.4", "1"],
];

/** @type {Layer[]} */
const KING = [
  ["grey", "M36 30c-10 8-5 16-9 24-2 7 5 11 13 8z", "m"],
  ["suit", "M6 140V102C8 80 24 72 42 68h16c18 4 34 12 36 34v38z"],
  ["deep", "M21 140V94l-5-10C9 90 6 98 6 102v38z", "m"],
  ["gold", "M39 74h22v66H39z"],
  ["paper", "M44 66C30 67 19 73 14 84c8 9 20 10 28 6l8-12z", "m"],
  ["ink", "M24 79l1.6 5h-3.2zM32 74l1.6 5h-3.2zM34 83l1.6 5h-3.2z", "mf"],
  ["gold", dot(31, 100, 1.6) + dot(31, 108, 1.6), "mf"],
  ...FACE,
  [
    "grey",
    "M35 48c-4 16 1 22 5 27 3 1 4 6 10 10 6-4 7-9 10-10 4-5 9-11 5-27-2 7-7 9-15 8-8 1-13-1-15-8z",
  ],
  ["lips", "M46 59q4 5 8 0z", "f"],
  ["grey", "M50 54c-5-3-8 4-14 1 2 7 11 6 14 2z", "m"],
  ["ink", "M44 67q0 5 3 9M39 63q0 3 1 5", "m1"],
  ["grey", "M38 42q4-5 9.5-1.5-5-.5-9.5 1.5z", "m"],
  ["suit", "M35 28C33 8 67 8 65 28z"],
  ["gold", "M34 33 27 13l13 10 10-16 10 16 13-10-7 20z"],
  ["gold", "M33 29q17-4 34 0l-1 7q-16-4-32 0z"],
  ["paper", dot(27, 12, 2.3) + dot(50, 6.5, 2.5) + dot(73, 12, 2.3)],
  ["suit", dot(50, 30.5, 2) + dot(41, 31.2, 1.4) + dot(59, 31.2, 1.4), "f"],
];

/** @type {Layer[]} */
const PITCHFORK = [
  ["wood", "M84.5 46h3.5v94h-3.5z"],
  [
    "steel",
    "M78.5 18l2 18q.5 4 4.5 4l1.2-24 1.3 24q4 0 4.5-4l2-18 1 19q0 6-6.5 7v5H84v-5q-6.5-1-6.5-7z",
  ],
  ["skin", "M82 90h8q3 1 3 6t-3 6h-8q-4-1-4-6t4-6z"],
  ["ink", "M86 94h6.5M86 98h6.5", "1"],
];

/** @type {Layer[]} */
const QUEEN = [
  ["hair", "M50 19C30 19 25 36 28 52q2 10 12 12h20q10-2 12-12c3-16-2-33-22-33z"],
  ["paper", "M30 76C14 74 7 88 11 100l-3 40h24z", "m"],
  ["ink", "M11 100q7 3 14 1M17 84q-2 6 0 11", "m1"],
  ["suit", "M27 76l16-6h14l16 6c4 14 0 22-2 32l5 32H24l5-32c-2-10-6-18-2-32z"],
  ["deep", "M35 84h30l-5 56H40z"],
  ["paper", "M33 73c0 26 34 26 34 0l-10-4H43z"],
  ...FACE,
  ["skin", "M43.5 67q-1 4-5 5c2 16 21 16 23 0q-4-1-5-5z", "f"],
  ["ink", "M43 67q-1 4-4.5 5C39 80 45 84 50 84", "m1"],
  ["gold", dot(42.5, 73, 1.4) + dot(45.6, 76, 1.4) + dot(50, 77.5, 1.8), "mf"],
  ["lips", "M45.5 56.5q3-1.6 4.5-.4 1.5-1.2 4.5.4-4.5 5.5-9 0z", "f"],
  ["ink", "M40 40.8q3.5-2.4 6.5-.6M39.8 43.6q3-.8 5 .2", "m1"],
  ["hair", "M50 27c-2 7-9 10-14 12l-1 10C28 36 34 22 50 22z", "m"],
  [
    "hair",
    "M31 88l-4 12q5 2 8-1zM31 77c-6 3-5 10 0 12 5-2 6-9 0-12zM31 67c-7 3-6 11 0 13 6-2 7-10 0-13zM31 56c-8 4-6 12 0 14 7-2 8-10 0-14z",
    "m",
  ],
  ["gold", "M27 88h8v3h-8z", "m"],
  ["gold", "M37 26l-5-13q7 2 10 7 2-8 8-12 6 4 8 12 3-5 10-7l-5 13q-13-4-26 0z"],
  ["paper", dot(32, 12, 2) + dot(50, 7, 2.2) + dot(68, 12, 2)],
  ["suit", dot(50, 18.5, 2.2), "f"],
];

/** @type {Layer[]} */
const KNIFE_AND_MOUSE = [
  ["steel", "M9 76V26c8 9 11 26 10 50z"],
  ["paper", "M12 36q4 14 4 36", "1"],
  ["wood", "M9 78h6.5v23q-3 3-6.5 0z"],
  ["gold", "M7 75h14v3.5H7z"],
  ["skin", "M9 83h8q4 1 4 6t-4 6H9q-3-1-3-6t3-6z"],
  ["ink", "M6.5 87H13M6.5 91H13", "1"],
  ["ink", "M81 78c-4 5 0 9 6 10s9 6 6 11", "1"],
  ["mouse", dot(88, 55, 3.6)],
  ["mouse", "M97 64c-4-5-9-8-13-5-2 2-2 4-2 6-6 4-6 11-2 14l9 2q-1-3 0-6l3-2-3-2v-4q5 0 8-3z"],
  ["mouse", dot(82, 57, 4.2)],
  ["pink", dot(82, 57, 2.4), "f"],
  ["ink", dot(90, 62, 2.1) + dot(97, 64, 1.1), "f"],
  ["ink", "M90 61.5l-4.5-1", "1"],
];

/** @type {Layer[]} */
const JACK = [
  ["hair", "M37 30c-11 6-8 16-10 24 3 6 9 6 14 4z", "m"],
  ["paper", "M10 140v-36c1-22 14-29 32-34h16c18 5 31 12 32 34v36z"],
  ["field", "M19 84v56M13 98h13M12 108h14", "m2"],
  ["suit", "M42 70l-17 6c4 12 2 22 1 64h48c-1-42-3-52 1-64l-17-6-8 16z"],
  ["deep", "M42 70l-9 3 3 12 5-1 9 9v-7z", "m"],
  ["gold", dot(33, 99, 1.6) + dot(33, 107, 1.6), "mf"],
  ...FACE,
  ["gold", "M50 75l-6 12 6-2 7 3z"],
  ["gold", "M42 66q8 6 16 0l2 4q-10 12-20 0z"],
  ["ink", "M45 56.5q5.5 4 10.5-1M40 41q3-2 6.5-1M53.5 39.5q3.5-2 6.5.5", "1"],
  ["hair", "M34 46c-3-10 0-16 6-18h22c5 3 7 10 4 18l-3-10q-5 2-8-2-6 5-10 1-3 3-8 3z"],
  ["paper", "M60 27C60 12 72 4 88 5c-1 4-4 5-7 6h3c-2 4-5 5-9 6h3c-4 5-10 7-18 10z"],
  ["ink", "M62 24Q68 12 80 8", "1"],
  ["suit", "M33 31C18 26 28 12 48 13c14 0 24 8 20 16z"],
  ["deep", "M31 30q18-7 37-3l1 6q-19-4-37 3z"],
  ["gold", dot(61, 28, 3)],
];

/** @type {Layer[]} */
const WHEAT = [
  ["wood", "M86 140V56", "2"],
  ...[52, 45, 38].map(
    (y) =>
      /** @type {Layer} */ ([
        "gold",
        `M86 ${y + 8}c-6-1-7-6-7-10 5 1 7 5 7 10 0-5 2-9 7-10 0 4-1 9-7 10z`,
      ]),
  ),
  ["gold", "M86 39c-4-3-3-8 0-12 3 4 4 9 0 12z"],
  ["skin", "M82 88h8q3 1 3 6t-3 6h-8q-4-1-4-6t4-6z"],
  ["ink", "M86 92h6.5M86 96h6.5", "1"],
];

/** @type {Record<string, {figure: Layer[], props: Layer[]}>} */
export const COURTS = {
  J: { figure: JACK, props: WHEAT },
  Q: { figure: QUEEN, props: KNIFE_AND_MOUSE },
  K: { figure: KING, props: PITCHFORK },
};

export const PAINTS = {
  ink: "#2b2226",
  gold: "#eab63e",
  lips: "#b8363c",
  steel: "#c9d2d8",
  wood: "#96622f",
  mouse: "#c4bbb4",
  pink: "#eda39a",
};

/**
 * The skin and hair colours of each suit's court cards.
 * @type {Record<string, Record<string, string>>}
 */
export const FAMILIES = {
  C: { skin: "#f3cba4", blush: "#eda88c", hair: "#bf5a22", grey: "#d47a3a" },
  D: { skin: "#b97d52", blush: "#b5664a", hair: "#3d2c2a", grey: "#eeeae2" },
  H: { skin: "#fad9bd", blush: "#f4ad9e", hair: "#d99a3a", grey: "#f3ead6" },
  S: { skin: "#e3b085", blush: "#db8f72", hair: "#69422a", grey: "#b4b4b8" },
};
