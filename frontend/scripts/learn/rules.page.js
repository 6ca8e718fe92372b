import { find } from "../lib/dom.js";
import { drawPictures } from "../lib/pictures.js";
import { Table } from "../table/table.js";

const opening = JSON.parse(find(document, "#opening").textContent ?? "");
new Table(find(document, "[data-table]")).show(opening, { animate: false });
drawPictures();
