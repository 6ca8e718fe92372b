import { offerOwnResult } from "../widgets/share.js";

offerOwnResult();
