import { offerOwnResult } from "../lib/share.js";

offerOwnResult();
