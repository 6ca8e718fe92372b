/** A day's board, the ladder and the standings. */

import { followBoard } from "./board.js";
import { offerOwnResult } from "./own-result.js";

followBoard();
offerOwnResult();
